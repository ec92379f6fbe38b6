from basic import Exit, run_source

WAIT = "\n20 GOTO 20\n90 "


def test_a_function_key_is_trapped_and_not_typed():
    source = "10 ON KEY(1) GOSUB 90:KEY(1) ON" + WAIT + 'PRINT "F1[";INKEY$;"]":END'
    assert run_source(source, "{after 2}{F1}").output == "F1[]\n"


def test_a_key_of_ones_own_can_catch_ctrl_break():
    source = "10 KEY 15,CHR$(4)+CHR$(70):ON KEY(15) GOSUB 90:KEY(15) ON" + WAIT + 'PRINT "no":END'
    assert run_source(source, "{after 2}{Ctrl+Break}").output == "no\n"


def test_ctrl_break_stops_a_loop():
    result = run_source("10 GOTO 10", "{after 2}{Ctrl+Break}")
    assert (result.output, result.exit) == ("Break in 10\n", Exit.INTERRUPTED)


def test_the_play_trap_fires_as_the_music_runs_low():
    source = '10 ON PLAY(2) GOSUB 90:PLAY ON:PLAY "MB L16 CDEF"' + WAIT + "PRINT PLAY(0):END"
    assert run_source(source).output == " 1 \n"


def test_the_joystick():
    source = "10 ON STRIG(4) GOSUB 90:STRIG(4) ON" + WAIT + "PRINT STICK(0);STICK(1);STRIG(4):END"
    assert run_source(source, "{strig 0*3 4}{stick 1 255 0 0}").output == " 1  255 -1 \n"


def test_the_pen():
    source = "10 ON PEN GOSUB 90:PEN ON" + WAIT + "PRINT PEN(1);PEN(2);PEN(6);PEN(7):END"
    assert run_source(source, "{pen 0 1080032}").output == " 80  32  3  11 \n"
