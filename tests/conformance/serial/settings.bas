10 ON ERROR GOTO 90
20 READ S$:IF S$="*" THEN END
30 E=0:OPEN "COM"+S$ AS 1
40 PRINT LEFT$(S$+SPACE$(18),18);:IF E THEN PRINT USING "E##     ";E; ELSE PRINT USING "### ### ";INP(&H3FB);INP(&H3FC);
50 N=N+1:IF N MOD 3=0 THEN PRINT
60 CLOSE:GOTO 20
90 E=ERR:RESUME NEXT
100 DATA "1:","2:","3:","1",":","1:,,,,DS","1:,,,,CS,DS","1:,,,,CS,DS,CD9"
101 DATA "1:,,,,RS,DS","1:75,,,,DS","1:110,,5,,DS","1:19200,,,,DS","1:38400,,,,DS","1:301,,,,DS","1:0,,,,DS","1:50,,,,DS"
102 DATA "1:1800,,,,DS"
103 DATA "1:,N,8,,DS","1:,E,8,,DS","1:,N,4,,DS","1:,E,4,,DS","1:,O,5,2,DS","1:,M,6,,DS","1:,S,7,1,DS","1:,N,5,1.5,DS"
104 DATA "1:,N,8,1.5,DS","1:,N,9,,DS","1:,X,,,DS","1:,,,3,DS","1:,N,8,DS","1:,N,DS","1:300,DS","1:DS"
105 DATA "1:,,,DS","1:,,DS"
106 DATA "1:,,,,DS,LF,PE","1:,,,,DS,BIN","1:,,,,DS,ASC","1:,,,,DS,ASC,BIN","1:,,,,DS,","1:,,,,,DS","1:,,,,DS,DS","1:,,,,DS,CS65535"
107 DATA "1:,,,,DS,CS65536","1:,,,,DS,CS100000","1: 300 ,n,8,1,d s","1:,,,,DS,OP","1:,,,,DS,RS1","1:,,,,DS0CS0","1:,N,,,DS","1:,,8,,DS"
108 DATA "1:,","1:,N,8,1,","1:9 600,,,,DS","1:,NONE,,,DS","1:57600,,,,DS","1:3600,,,,DS","*"
