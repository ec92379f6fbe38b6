1 REM With two colours, text shows whatever byte 78 holds, and its top bit still inverts
10 SCREEN 2:LINE(0,0)-(99,3),1,BF
20 POKE 78,128:PRINT "INVERTED"
30 POKE 78,2:PRINT "TWO":POKE 78,0
