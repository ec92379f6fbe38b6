1 REM Byte 78 is the text's colour. Its top bit inverts, COLOR undoes it, and the cursor ignores it
10 SCREEN 1:LINE(0,0)-(99,3),3,BF
20 POKE 78,129:PRINT "INVERTED"
30 POKE 78,2:PRINT "TWO":SCREEN 1:PRINT "STILL"
40 COLOR 0:PRINT PEEK(78):POKE 78,1
