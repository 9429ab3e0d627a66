; The keyboard: its interrupts, K:, and the console speaker.

NO_KEY          = $FF           ; CH
KEY_BITS        = $3F           ; a key code, less SHIFT and CONTROL
KEY_SHIFT       = $40
KEY_CONTROL     = $80
KEY_HELP        = $11
KEY_PAUSE       = KEY_CONTROL|$1F       ; CONTROL-1
BOUNCE_FRAMES   = 3
CLICK_EDGES     = 8
BELL_EDGES      = 254
EDGE_PAUSE      = 4             ; half a wave of about 1 kHz

; Entries of the key table that are not characters.
NONE            = $80
INVERT          = $81
CAPS            = $82           ; these three set SHFLOK
CAPS_ON         = $83
CONTROL_ON      = $84
END_FILE        = $85
CLICK           = $89
LAST_SPECIAL    = $91

KeyboardInit SUBROUTINE
        lda #NO_KEY
        sta CH
        sta BRKKEY
        lda #KEY_SHIFT
        sta SHFLOK
        SET_WORD KEYDEF, KeyTable
        ldx PALNTS
        lda .delays,x
        sta KRPDEL
        lda .rates,x
        sta KEYREP
        rts
.delays .byte 48, 40            ; 0.8 s on NTSC and on PAL
.rates  .byte 6, 5

; VKEYBD's default. A is on the stack.
KeyIrq  SUBROUTINE
        lda KEYDIS
        bne .done
        lda KBCODE
        cmp CH1
        bne .press
        lda KEYDEL              ; the same key again so soon is a bounce
        bne .repeat
.press  lda KBCODE
        sta CH1
        cmp #KEY_PAUSE
        bne .help
        lda SSFLAG
        eor #$FF
        sta SSFLAG
        jmp .taken
.help   and #KEY_BITS
        cmp #KEY_HELP
        bne .key
        lda CH1
        sta HELPFG
        bne .taken
.key    lda CH1
        sta CH
.taken  lda #BOUNCE_FRAMES
        sta KEYDEL
        lda #0
        sta ATRACT
.repeat lda KRPDEL
        sta SRTIMR
.done   pla
        rti

; BRKKY's default. A is on the stack.
BreakIrq
        lda #0
        sta BRKKEY
        sta SSFLAG
        sta CRSINH
        sta ATRACT
        pla
        rti

; Called by the vertical blank when a key has been held for SRTIMR frames. Changes A and X.
RepeatKey SUBROUTINE
        lda KEYDIS
        bne .done
        lda KEYREP
        sta SRTIMR
        ldx KBCODE
        cpx #KEY_PAUSE
        beq .done
        txa
        and #KEY_BITS
        cmp #KEY_HELP
        beq .done
        stx CH
.done   rts

; Returns BRKABT in Y, once, after BREAK is pressed, and otherwise SUCCES. N follows. Keeps A and X.
TakeBreak SUBROUTINE
        ldy BRKKEY
        beq .pressed
        ldy #SUCCES
        rts
.pressed
        ldy #BRKABT
        sty BRKKEY
        rts

; Waits for a character. Returns it in A and ATACHR, and the status in Y and N. Changes X.
KeyboardGet SUBROUTINE
        lda #EOL
        jsr TakeBreak
        bmi .return
        lda CH
        cmp #NO_KEY
        beq KeyboardGet
        sta HOLDCH
        lda #NO_KEY
        sta CH
        lda NOCLIK
        bne .decode
        ldy #CLICK_EDGES
        jsr Buzz

.decode ldy HOLDCH
        cpy #KEY_CONTROL|KEY_SHIFT
        bcs KeyboardGet
        lda (KEYDEF),y
        cmp #NONE
        bcc .letter
        cmp #LAST_SPECIAL+1
        bcs .invert
        cmp #END_FILE
        beq .end
        jsr ChangeKeyState
        jmp KeyboardGet
.end    lda #EOL
        ldy #EOFERR
        bne .return

.letter cpy #KEY_SHIFT          ; a lock applies to letters that are typed alone
        bcs .invert
        cmp #"a"
        bcc .invert
        cmp #"z"+1
        bcs .invert
        tya
        ora SHFLOK
        tay
        lda (KEYDEF),y
.invert jsr FindControl         ; bit 7 would turn one editing key into another
        bpl .good
        eor INVFLG
.good   ldy #SUCCES
.return sta ATACHR
        cpy #0
        rts

; Acts on the key table's special entry A. Changes A and X.
ChangeKeyState SUBROUTINE
        cmp #INVERT
        beq .invert
        cmp #CLICK
        beq .click
        ldx #KEY_CONTROL
        cmp #CONTROL_ON
        beq .lock
        ldx #KEY_SHIFT
        cmp #CAPS_ON
        beq .lock
        cmp #CAPS
        bne .done
        lda SHFLOK
        beq .lock
        ldx #0
.lock   stx SHFLOK
.done   rts
.invert lda INVFLG
        eor #INVERSE
        sta INVFLG
        rts
.click  lda NOCLIK
        eor #$FF
        sta NOCLIK
        rts

Bell    ldy #BELL_EDGES

; Moves the console speaker Y times, an even number, and leaves it at rest. Changes A, X and Y.
Buzz    SUBROUTINE
        lda #0
        sta CONSOL
        ldx #EDGE_PAUSE
        jsr Pause
        lda #SPEAKER_REST
        sta CONSOL
        ldx #EDGE_PAUSE
        jsr Pause
        dey
        dey
        bne Buzz
        rts

; ATASCII by key code. It is where an XL has it, for programs that do not go through KEYDEF.
        AT $FB51
KeyTable
        .byte "l", "j", $3B, NONE, NONE, "k", "+", "*"
        .byte "o", NONE, "p", "u", EOL, "i", "-", "="
        .byte "v", NONE, "c", NONE, NONE, "b", "x", "z"
        .byte "4", NONE, "3", "6", ESCAPE, "5", "2", "1"
        .byte $2C, " ", ".", "n", NONE, "m", "/", INVERT
        .byte "r", NONE, "e", "y", TAB, "t", "w", "q"
        .byte "9", NONE, "0", "7", BACKSPACE, "8", "<", ">"
        .byte "f", "h", "d", NONE, CAPS, "g", "s", "a"
        ; With SHIFT.
        .byte "L", "J", ":", NONE, NONE, "K", $5C, "^"
        .byte "O", NONE, "P", "U", EOL, "I", "_", "|"
        .byte "V", NONE, "C", NONE, NONE, "B", "X", "Z"
        .byte "$", NONE, "#", "&", ESCAPE, "%", $22, "!"
        .byte "[", " ", "]", "N", NONE, "M", "?", INVERT
        .byte "R", NONE, "E", "Y", SET_TAB, "T", "W", "Q"
        .byte "(", NONE, ")", $27, DELETE_LINE, "@", CLEAR, INSERT_LINE
        .byte "F", "H", "D", NONE, CAPS_ON, "G", "S", "A"
        ; With CONTROL. A letter gives its place in the alphabet, which is a graphics character.
        .byte 12, 10, $7B, NONE, NONE, 11, LEFT, RIGHT
        .byte 15, NONE, 16, 21, EOL, 9, UP, DOWN
        .byte 22, NONE, 3, CLICK, NONE, 2, 24, 26
        .byte NONE, NONE, END_FILE, NONE, ESCAPE, NONE, BELL, NONE
        .byte 0, " ", $60, 14, NONE, 13, NONE, INVERT
        .byte 18, NONE, 5, 25, CLEAR_TAB, 20, 23, 17
        .byte NONE, NONE, NONE, NONE, DELETE_CHAR, NONE, CLEAR, INSERT_CHAR
        .byte 6, 8, 4, NONE, CONTROL_ON, 7, 19, 1
