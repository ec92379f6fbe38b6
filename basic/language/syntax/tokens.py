"""The bytes that stand for keywords and constants in a stored line."""

from basic.language.values.types import DOUBLE, INTEGER, SINGLE

# Each run of keywords has consecutive tokens from the first one on; "_" marks a gap.
_RUNS = {
    b"\x81": """END FOR NEXT DATA INPUT DIM READ LET GOTO RUN IF RESTORE GOSUB RETURN REM
        STOP PRINT CLEAR LIST NEW ON WAIT DEF POKE CONT _ _ OUT LPRINT LLIST _
        WIDTH ELSE TRON TROFF SWAP ERASE EDIT ERROR RESUME DELETE AUTO RENUM
        DEFSTR DEFINT DEFSNG DEFDBL LINE WHILE WEND CALL _ _ _ WRITE OPTION RANDOMIZE
        OPEN CLOSE LOAD MERGE SAVE COLOR CLS MOTOR BSAVE BLOAD SOUND BEEP PSET PRESET
        SCREEN KEY LOCATE""",
    b"\xcc": """TO THEN TAB( STEP USR FN SPC( NOT ERL ERR STRING$ USING INSTR ' VARPTR
        CSRLIN POINT OFF INKEY$""",
    b"\xe6": "> = < + - * / ^ AND OR XOR EQV IMP MOD \\",
    b"\xfd\x81": "CVI CVS CVD MKI$ MKS$ MKD$ _ _ _ _ EXTERR",
    b"\xfe\x81": """FILES FIELD SYSTEM NAME LSET RSET KILL PUT GET RESET COMMON CHAIN DATE$
        TIME$ PAINT COM CIRCLE DRAW PLAY TIMER ERDEV IOCTL CHDIR MKDIR RMDIR SHELL ENVIRON
        VIEW WINDOW PMAP PALETTE LCOPY CALLS _ _ NOISE PCOPY TERM LOCK UNLOCK""",
    b"\xff\x81": """LEFT$ RIGHT$ MID$ SGN INT ABS SQR RND SIN LOG EXP COS TAN ATN FRE INP
        POS LEN STR$ VAL ASC CHR$ PEEK SPACE$ OCT$ HEX$ LPOS CINT CSNG CDBL FIX
        PEN STICK STRIG EOF LOC LOF""",
}

TOKENS: dict[str, bytes] = {
    keyword: first[:-1] + bytes([first[-1] + offset])
    for first, run in _RUNS.items()
    for offset, keyword in enumerate(run.split())
    if keyword != "_"
}
KEYWORDS: dict[bytes, str] = {token: keyword for keyword, token in TOKENS.items()}

# Names, unless the machine reserves them. Their tokens mean the same wherever they turn up.
OPTIONAL = frozenset({"NOISE", "TERM"})

# After these, digits are a line number, which RENUM will keep up to date.
BEFORE_LINE_NUMBERS = frozenset(
    {"AUTO", "DELETE", "EDIT", "ELSE", "ERL", "GOSUB", "GOTO", "LIST", "LLIST"}
    | {"RENUM", "RESTORE", "RESUME", "RETURN", "RUN", "THEN"}
)

# A constant is a marker byte and then its value, low byte first.
OCTAL = 0x0B
HEXADECIMAL = 0x0C
LINE_ADDRESS = 0x0D  # a line number that the original has looked up; never saved
LINE_NUMBER = 0x0E
BYTE = 0x0F
ZERO = 0x11  # 0 to 10 are the markers from here on, with no value after them
MARKERS = {INTEGER: 0x1C, SINGLE: 0x1D, DOUBLE: 0x1F}

# A regular expression for one constant. Its value may hold any byte, zero included.
CONSTANT = rb"(?s:[\x11-\x1b]|\x0f.|[\x0b-\x0e\x1c]..|\x1d.{4}|\x1f.{8})"

BLANKS = b" \t\n"
LAST_LINE_NUMBER = 65529
LONGEST_LINE = 255
