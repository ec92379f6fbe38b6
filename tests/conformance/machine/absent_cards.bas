1 REM The interrupts of cards that are not there return at once, and change nothing
10 DEFINT A-Z:DIM M(7):A=0:R=0
20 REM mov ax,0301h / int N / mov bp,sp / mov si,[bp+4] / mov [si],ax / retf 2
30 FOR I=0 TO 14:READ B:POKE VARPTR(M(0))+I,B:NEXT
40 DATA &HB8,1,3,&HCD,0,&H89,&HE5,&H8B,&H76,4,&H89,4,&HCA,2,0
50 FOR I=&H47 TO &H5F:R=VARPTR(M(0)):POKE R+4,I:CALL R(A):PRINT HEX$(I);A,:NEXT
