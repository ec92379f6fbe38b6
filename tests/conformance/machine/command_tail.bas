1 REM The prefix that DOS gives BASIC holds its command line
10 DEFINT A-Z:DIM M(7):P=0:R=0
20 REM mov ah,62h / int 21h / mov bp,sp / mov si,[bp+4] / mov [si],bx / retf 2
30 FOR I=0 TO 13:READ B:POKE VARPTR(M(0))+I,B:NEXT
40 DATA &HB4,&H62,&HCD,&H21,&H89,&HE5,&H8B,&H76,4,&H89,&H1C,&HCA,2,0
50 R=VARPTR(M(0)):CALL R(P):DEF SEG=P
60 FOR I=128 TO 129+PEEK(128):PRINT PEEK(I);:NEXT
