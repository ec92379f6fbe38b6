"""What is passed on when one program starts another."""

from random import Random

from dev.compare.areas._values import pick
from dev.compare.trial import Step, Trial

_NAMES = "A B% C# D$ E$ LONG.NAME S F$ N() T$() M%() N(2) T$(1) Q Q() A! S$ N"
_STATES = """A=1.5 B%=7 C#=1/3# D$="text" E$="a"+"b" D$=D$+"x" E$=D$ LONG.NAME=4 S$="s"+"" S=3
    N(2)=5 N=6 DIM~N(3) T$(1)="lit" T$(2)="he"+"ap" DIM~M%(2,3):M%(1,2)=9 ERASE~N OPTION~BASE~1
    OPTION~BASE~0 DEFINT~A-C DEFSTR~S DEFDBL~N DEF~FNA(X)=X+1 DEF~FNB$="fn" READ~A X=RND
    OPEN~"O",1,"OUT":PRINT#1,"one" OPEN~"R",2,"REC",8:FIELD~2,4~AS~F$:LSET~F$="fld" RANDOMIZE~5
    ON~ERROR~GOTO~0 ERROR~77 DEF~SEG=&H5000 TRON:TROFF GOSUB~@1\\REM FOR~I=1~TO~2 WHILE~0:WEND"""
_QUESTIONS = """FRE(0) A;B%;C#;LONG.NAME;N D$;"/";E$;"/";F$;"/";S$ S A!;A%;N# FRE("")
    VARPTR(A) VARPTR(D$) PEEK(VARPTR(D$)+1);PEEK(VARPTR(E$)+1) N(2) N(0) N(7) T$(1);T$(2)
    M%(1,2) RND LOF(1) LOF(2) FNB$ FRE(0) PEEK(44)"""
# FNA is not called: after ALL, its pointer leads into the text of the new program.
_NEXT = [
    '9000 PRINT "start";ERR;ERL',
    "9010 ON ERROR GOTO 9900",
    *(f'{9020 + n} PRINT {q};"|";' for n, q in enumerate(_QUESTIONS.split()) if q != "FNB$"),
    '9100 READ Z:PRINT Z;:LSET F$="new":PRINT F$;:GET 2,1:PRINT F$',
    "9110 OPTION BASE 1",
    "9120 RETURN",
    "9130 NEXT",
    "9140 CLOSE:END:DATA 42",
    '9900 PRINT "e";ERR;:RESUME NEXT',
]
_FILES = {
    "NEXT.BAS": "".join(line + "\r\n" for line in _NEXT).encode(),
    "BAD.BAS": b'9000 PRINT "bad";A\r\nPRINT\r\n',
    "EMPTY.BAS": b"\x1a",
    # 9000 PRINT A;D$;FRE(0)
    "TOKENS.BAS": b"\xff\x01\x01\x28\x23\x91A;D$;\xff\x8f(\x11)\0\0\0\x1a",
}


def trial(random: Random) -> Trial:
    steps = [Step(_preparation(random)) for _ in range(random.randint(3, 14))]
    steps.append(Step(_hand_over(random)))
    # Files left open are flushed by pybasic, on purpose.
    steps.append(Step(keys="PRINT A;D$;FRE(0);ERR;ERL:CLOSE\n"))
    ending = f"DATA 11,12\nCOMMON {pick(random, _NAMES)}"
    return Trial(steps, ending=ending, trapped=random.random() < 0.8, files=_FILES)


def _preparation(random: Random) -> str:
    if random.random() < 0.7:
        return pick(random, _STATES).replace("\\", "\n")
    names = ",".join(pick(random, _NAMES) for _ in range(random.randint(1, 6)))
    if random.random() < 0.1:
        names += pick(
            random, ', ,,A ~B ,5 ,N(1,2) ,N(A) ,N("a") ,N[] ,N[1] ,N[1,2] ,Q[A),B% ,N( ,N~() ,Q(1 ;'
        )
    before = pick(random, "~ ~ ~ ~ ~ ~ X=0: IF~1~THEN~ IF~0~THEN~X=1: IF~1~THEN~X=1~ELSE~ ' ::")
    return f"{before}COMMON {names}"


def _hand_over(random: Random) -> str:
    name = '"' + pick(random, "NEXT " * 12 + "TOKENS TOKENS BAD EMPTY NONE") + '"'
    line = pick(random, "9000 9000 9000 9010 9000.4 9E3+10 77 0 -1 65536")
    lines = pick(random, "@0 1-@0 @0-64000 -@0 64000 1 2-5 @0- 64000-1")
    rest = ["", "", f",{line}", ",,ALL", f",{line},ALL"]
    merged = [f",{line}", f",{line},ALL", f",{line},DELETE {lines}", f",{line},ALL,DELETE {lines}"]
    # A merged program is given a line to start at, or it would chain for ever.
    merged = [each.replace(",0", ",9000") for each in merged]
    return random.choice(
        [
            *[f"CHAIN {name}{random.choice(rest)}"] * 5,
            *[f"CHAIN MERGE {name}{random.choice(merged)}"] * 4,
            f"CHAIN {name}{random.choice(merged)}",
            f"{pick(random, 'RUN LOAD')} {name}{pick(random, '~ ,R')}",
            f"MERGE {name}",
        ]
    )
