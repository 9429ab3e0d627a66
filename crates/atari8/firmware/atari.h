        LIST LOCALOFF
; The Atari 800XL's registers, OS variables and OS entries, under their usual names.
; Part of beamrace, under its licence. It emits no bytes, and may be included twice.
; No guard is needed for that: an equate may be repeated with the same value.

; GTIA, written.
HPOSP0  = $D000 ; horizontal positions of the players, in colour clocks
HPOSP1  = $D001
HPOSP2  = $D002
HPOSP3  = $D003
HPOSM0  = $D004 ; and of the missiles
HPOSM1  = $D005
HPOSM2  = $D006
HPOSM3  = $D007
SIZEP0  = $D008 ; widths: 0 or 2 single, 1 double, 3 quadruple
SIZEP1  = $D009
SIZEP2  = $D00A
SIZEP3  = $D00B
SIZEM   = $D00C ; two bits a missile
GRAFP0  = $D00D ; shapes, when DMA does not supply them
GRAFP1  = $D00E
GRAFP2  = $D00F
GRAFP3  = $D010
GRAFM   = $D011
COLPM0  = $D012 ; colours: hue in bits 4-7, luminance in bits 1-3
COLPM1  = $D013
COLPM2  = $D014
COLPM3  = $D015
COLPF0  = $D016
COLPF1  = $D017
COLPF2  = $D018
COLPF3  = $D019
COLBK   = $D01A
PRIOR   = $D01B ; bits 0-3 priority, 4 fifth player, 5 mixed colours, 6-7 GTIA mode
VDELAY  = $D01C
GRACTL  = $D01D ; bit 0 takes missile DMA, bit 1 player DMA, bit 2 latches the triggers
HITCLR  = $D01E ; strobe: clear the collisions
CONSOL  = $D01F ; write: bit 3 the speaker; read: bits 0-2 clear for START, SELECT, OPTION

; GTIA, read.
M0PF    = $D000 ; collisions: missile with playfield
M1PF    = $D001
M2PF    = $D002
M3PF    = $D003
P0PF    = $D004 ; player with playfield
P1PF    = $D005
P2PF    = $D006
P3PF    = $D007
M0PL    = $D008 ; missile with player
M1PL    = $D009
M2PL    = $D00A
M3PL    = $D00B
P0PL    = $D00C ; player with player
P1PL    = $D00D
P2PL    = $D00E
P3PL    = $D00F
TRIG0   = $D010 ; 0 while the button is down
TRIG1   = $D011
TRIG2   = $D012
TRIG3   = $D013 ; on an XL, 1 while a cartridge is in
PAL     = $D014 ; bits 1-3 set on NTSC, clear on PAL

; POKEY, written.
AUDF1   = $D200 ; divider
AUDC1   = $D201 ; distortion in bits 5-7, volume in bits 0-3
AUDF2   = $D202
AUDC2   = $D203
AUDF3   = $D204
AUDC3   = $D205
AUDF4   = $D206
AUDC4   = $D207
AUDCTL  = $D208 ; clocks, linked pairs and filters
STIMER  = $D209 ; strobe: restart the dividers
SKRES   = $D20A ; strobe: clear SKSTAT's error bits
SKREST  = $D20A
POTGO   = $D20B ; strobe: start reading the paddles
SEROUT  = $D20D
IRQEN   = $D20E ; shadowed by POKMSK
SKCTL   = $D20F ; keyboard scan and serial mode; shadowed by SSKCTL

; POKEY, read.
POT0    = $D200 ; paddles, 0-228
POT1    = $D201
POT2    = $D202
POT3    = $D203
POT4    = $D204
POT5    = $D205
POT6    = $D206
POT7    = $D207
ALLPOT  = $D208
KBCODE  = $D209 ; last key; bit 6 SHIFT, bit 7 CONTROL
RANDOM  = $D20A
SERIN   = $D20D
IRQST   = $D20E ; a bit is clear while its interrupt is pending
SKSTAT  = $D20F ; bit 2 clear while a key is down, bit 3 while SHIFT is

; PIA.
PORTA   = $D300 ; both joysticks; a bit is clear while its switch is closed
PORTB   = $D301 ; bit 0 set: OS in; bit 1 clear: BASIC in; bit 7 clear: self-test in
PACTL   = $D302 ; bit 3 clear runs the cassette motor
PBCTL   = $D303 ; bit 3 clear asserts the serial command line

; ANTIC.
DMACTL  = $D400 ; bits 0-1 width, 2 missiles, 3 players, 4 single-line, 5 display list
CHACTL  = $D401
DLISTL  = $D402
DLISTH  = $D403
HSCROL  = $D404
VSCROL  = $D405
PMBASE  = $D407
CHBASE  = $D409
WSYNC   = $D40A ; strobe: wait for the end of the line
VCOUNT  = $D40B ; read: the line, halved
PENH    = $D40C
PENV    = $D40D
NMIEN   = $D40E ; bit 7 DLI, bit 6 vertical blank
NMIRES  = $D40F ; strobe: clear NMIST
NMIST   = $D40F ; read: bit 7 DLI, bit 6 vertical blank

; OS variables in page 0. $80-$FF belong to the program.
CASINI  = $02   ; word: a booted tape's initialisation routine
RAMLO   = $04   ; word: start-up's pointer
TRAMSZ  = $06
WARMST  = $08   ; 0 after a cold start, $FF after a warm one
BOOTQ   = $09   ; "BOOT?": bit 0 a disk has booted, bit 1 a tape
DOSVEC  = $0A   ; word: where start-up ends, and where programs exit
DOSINI  = $0C   ; word: a booted disk's initialisation routine
APPMHI  = $0E   ; word: the screen is never opened below this
POKMSK  = $10   ; shadow of IRQEN
BRKKEY  = $11   ; 0 once BREAK is pressed
RTCLOK  = $12   ; three bytes of frames, high byte first
BUFADR  = $15
ICCOMT  = $17
ICHIDZ  = $20   ; CIO's copy of the IOCB in use
ICDNOZ  = $21
ICCOMZ  = $22
ICSTAZ  = $23
ICBALZ  = $24
ICBAHZ  = $25
ICPTLZ  = $26
ICPTHZ  = $27
ICBLLZ  = $28
ICBLHZ  = $29
ICAX1Z  = $2A
ICAX2Z  = $2B
ICAX3Z  = $2C
ICAX4Z  = $2D
ICIDNO  = $2E   ; the IOCB's number times 16
CIOCHR  = $2F   ; the byte in transit
STATUS  = $30   ; SIO's working variables
CHKSUM  = $31
BUFRLO  = $32
BUFRHI  = $33
BFENLO  = $34
BFENHI  = $35
BUFRFL  = $38
RECVDN  = $39
XMTDON  = $3A
CHKSNT  = $3B
NOCKSM  = $3C
BPTR    = $3D   ; next byte of the cassette buffer
FTYPE   = $3E   ; bit 7: short gaps between tape records
FEOF    = $3F
SOUNDR  = $41   ; 0 for silent serial transfers
CRITIC  = $42   ; not 0: skip the vertical blank's second stage
ATRACT  = $4D   ; idle time; colours cycle once bit 7 is set
DRKMSK  = $4E   ; attract mode: AND for each colour
COLRSH  = $4F   ; attract mode: EOR for each colour
TMPCHR  = $50
HOLD1   = $51
LMARGN  = $52
RMARGN  = $53
ROWCRS  = $54   ; cursor row
COLCRS  = $55   ; word: cursor column
DINDEX  = $57   ; graphics mode
SAVMSC  = $58   ; word: screen memory
OLDROW  = $5A   ; where DRAWTO starts
OLDCOL  = $5B
OLDCHR  = $5D   ; the character under the cursor
OLDADR  = $5E   ; word: the cursor's address
PALNTS  = $62   ; 0 NTSC, 1 PAL
LOGCOL  = $63   ; cursor's place in its logical line
ADRESS  = $64
MLTTMP  = $66
SAVADR  = $68
RAMTOP  = $6A   ; pages of RAM; the screen is opened below this
BUFCNT  = $6B
BUFSTR  = $6C
BITMSK  = $6E
SHFAMT  = $6F
ROWAC   = $70
COLAC   = $72
ENDPT   = $74
DELTAR  = $76
DELTAC  = $77
KEYDEF  = $79   ; word: 192-byte table from key codes to ATASCII
SWPFLG  = $7B   ; $FF while the text window's cursor is swapped in
HOLDCH  = $7C
INSDAT  = $7D
COUNTR  = $7E

; Interrupt vectors and countdown timers.
VDSLST  = $0200 ; DLI; nothing is saved
VPRCED  = $0202 ; IRQs: A is on the stack, so end with PLA, RTI
VINTER  = $0204
VBREAK  = $0206 ; the BRK instruction
VKEYBD  = $0208
VSERIN  = $020A
VSEROR  = $020C
VSEROC  = $020E
VTIMR1  = $0210
VTIMR2  = $0212
VTIMR4  = $0214
VIMIRQ  = $0216 ; every IRQ; nothing is saved
CDTMV1  = $0218 ; words, counted down each frame
CDTMV2  = $021A
CDTMV3  = $021C
CDTMV4  = $021E
CDTMV5  = $0220
VVBLKI  = $0222 ; immediate vertical blank; end with JMP SYSVBV
VVBLKD  = $0224 ; deferred vertical blank; end with JMP XITVBV
CDTMA1  = $0226 ; subroutines, called when timers 1 and 2 run out
CDTMA2  = $0228
CDTMF3  = $022A ; flags, cleared when timers 3 to 5 run out
CDTMF4  = $022C
CDTMF5  = $022E
BRKKY   = $0236 ; the BREAK key's IRQ
VPIRQ   = $0238

; Shadows, which the vertical blank copies to or from the hardware.
SDMCTL  = $022F ; DMACTL
SDLSTL  = $0230 ; DLISTL
SDLSTH  = $0231
SDLST   = $0230
LPENH   = $0234
LPENV   = $0235
GPRIOR  = $026F ; PRIOR
PADDL0  = $0270
PADDL1  = $0271
PADDL2  = $0272
PADDL3  = $0273
PADDL4  = $0274
PADDL5  = $0275
PADDL6  = $0276
PADDL7  = $0277
STICK0  = $0278 ; bits 0-3 clear for up, down, left, right
STICK1  = $0279
STICK2  = $027A
STICK3  = $027B
PTRIG0  = $027C
PTRIG1  = $027D
PTRIG2  = $027E
PTRIG3  = $027F
PTRIG4  = $0280
PTRIG5  = $0281
PTRIG6  = $0282
PTRIG7  = $0283
STRIG0  = $0284
STRIG1  = $0285
STRIG2  = $0286
STRIG3  = $0287
PCOLR0  = $02C0 ; COLPM0
PCOLR1  = $02C1
PCOLR2  = $02C2
PCOLR3  = $02C3
COLOR0  = $02C4 ; COLPF0
COLOR1  = $02C5
COLOR2  = $02C6
COLOR3  = $02C7
COLOR4  = $02C8 ; COLBK
CHACT   = $02F3 ; CHACTL
CHBAS   = $02F4 ; CHBASE

; The keyboard.
SRTIMR  = $022B ; frames until the key repeats
KEYDIS  = $026D ; not 0: keys are ignored
INVFLG  = $02B6 ; $80 for inverse typing
SHFLOK  = $02BE ; 0 lower case, $40 capitals, $80 control
KRPDEL  = $02D9 ; frames before the first repeat
KEYREP  = $02DA ; frames between repeats
NOCLIK  = $02DB ; not 0: no click
HELPFG  = $02DC ; key code of HELP, once pressed
KEYDEL  = $02F1 ; frames in which the same key counts as a bounce
CH1     = $02F2 ; the key before
CH      = $02FC ; key code, or $FF
SSFLAG  = $02FF ; not 0: CONTROL-1 has paused the output

; The screen and its editor.
FINE    = $026E
TXTROW  = $0290 ; the text window's cursor and memory
TXTCOL  = $0291
TINDEX  = $0293
TXTMSC  = $0294
TXTOLD  = $0296
DMASK   = $02A0
ESCFLG  = $02A2
TABMAP  = $02A3 ; 15 bytes, a bit for each tab stop
LOGMAP  = $02B2 ; a bit for each row that starts a logical line
TMPROW  = $02B8
TMPCOL  = $02B9
SCRFLG  = $02BB
BOTSCR  = $02BF ; rows of text: 24, 4 or 0
CRSINH  = $02F0 ; not 0: no cursor
NEWROW  = $02F5
NEWCOL  = $02F6
ROWINC  = $02F8
COLINC  = $02F9
CHAR    = $02FA
ATACHR  = $02FB ; last character, or DRAWTO's colour
FILDAT  = $02FD ; colour for a fill
DSPFLG  = $02FE ; not 0: show control characters

; Start-up, loading and memory.
DFLAGS  = $0240 ; the boot record's header: flags,
DBSECT  = $0241 ; count of blocks,
BOOTAD  = $0242 ; load address
COLDST  = $0244 ; not 0: RESET makes a cold start
RUNAD   = $02E0 ; word: where a loaded file starts
INITAD  = $02E2 ; word: called as soon as a segment sets it
RAMSIZ  = $02E4 ; pages of RAM
MEMTOP  = $02E5 ; word: last free byte
MEMLO   = $02E7 ; word: first free byte
PUPBT1  = $033D ; three bytes that tell RESET from power-on
PUPBT2  = $033E
PUPBT3  = $033F
CKEY    = $03E9 ; not 0: START was held at power-on
CASSBT  = $03EA ; not 0 during a tape boot
CARTCK  = $03EB
BASICF  = $03F8 ; not 0: BASIC is off
GINTLK  = $03FA ; TRIG3 at start-up

; Serial I/O.
SSKCTL  = $0232 ; shadow of SKCTL
CDEVIC  = $023A ; the command frame
CCOMND  = $023B
CAUX1   = $023C
CAUX2   = $023D
TEMP    = $023E
ERRFLG  = $023F
DSKTIM  = $0246 ; seconds allowed for a format
WMODE   = $0289
BLIM    = $028A ; bytes in the cassette buffer
CRETRY  = $029C
DRETRY  = $02BD
DSCTLN  = $02D5 ; word: DSKINV's sector size
DVSTAT  = $02EA ; four bytes of device status
CBAUDL  = $02EE ; the tape's divisor
CBAUDH  = $02EF
DDEVIC  = $0300 ; the device control block: $31 disk, $60 tape
DUNIT   = $0301
DCOMND  = $0302
DSTATS  = $0303 ; in: $40 read, $80 write; out: the status
DBUFLO  = $0304
DBUFHI  = $0305
DTIMLO  = $0306 ; seconds
DUNUSE  = $0307
DBYTLO  = $0308
DBYTHI  = $0309
DAUX1   = $030A ; the sector
DAUX2   = $030B
CASFLG  = $030F
TIMFLG  = $0317 ; cleared when SIO's time runs out
STACKP  = $0318
TSTAT   = $0319
CASBUF  = $03FD ; a tape record: two marks, a control byte, and 128 bytes at $0400

; CIO. Index the IOCB fields with the channel's number times 16.
HATABS  = $031A ; a letter and a handler table's address for each device
IOCB    = $0340
ICHID   = $0340 ; offset into HATABS, or $FF when closed
ICDNO   = $0341
ICCOM   = $0342
ICSTA   = $0343
ICBAL   = $0344
ICBAH   = $0345
ICPTL   = $0346 ; the handler's put routine, less one
ICPTH   = $0347
ICBLL   = $0348
ICBLH   = $0349
ICAX1   = $034A
ICAX2   = $034B
ICAX3   = $034C
ICAX4   = $034D
ICAX5   = $034E
ICAX6   = $034F

; CIO commands, and the bits of ICAX1 in an open.
OPEN    = $03
GETREC  = $05
GETCHR  = $07
PUTREC  = $09
PUTCHR  = $0B
CLOSE   = $0C
STATIS  = $0D
SPECIL  = $0E   ; this and above go to the handler
DRAWLN  = $11
FILLIN  = $12
OPNIN   = $04
OPNOT   = $08
EOL     = $9B   ; ATASCII's end of line

; Status codes.
SUCCES  = $01
BRKABT  = $80   ; BREAK was pressed
PRVOPN  = $81   ; already open
NONDEV  = $82   ; no such device
WRONLY  = $83   ; open for writing only
NVALID  = $84   ; no such command
NOTOPN  = $85
BADIOC  = $86   ; no such IOCB
RDONLY  = $87   ; open for reading only
EOFERR  = $88
TRNRCD  = $89   ; the record was cut short
TIMOUT  = $8A
DNACK   = $8B   ; the device refused
FRMERR  = $8C   ; serial framing error
CRSROR  = $8D   ; cursor out of range
OVRRUN  = $8E   ; serial overrun
CHKERR  = $8F   ; serial checksum
DERROR  = $90   ; the device failed
BADMOD  = $91   ; no such screen mode
FNCNOT  = $92   ; the handler lacks this function
SCRMEM  = $93   ; no room for the screen

; The end of a cartridge.
CARTCS  = $BFFA ; word: run address
CART    = $BFFC ; 0
CARTFG  = $BFFD ; bit 0 boot a disk, bit 2 run, bit 7 take over at once
CARTAD  = $BFFE ; word: initialisation address

; ROM: fonts, and handler tables (open, close, get, put, status, special, each less one).
ICSORG  = $CC00
DCSORG  = $E000
EDITRV  = $E400
SCRENV  = $E410
KEYBDV  = $E420
PRINTV  = $E430
CASETV  = $E440

; ROM: the jump table.
DISKIV  = $E450
DSKINV  = $E453 ; disk command DCOMND on drive DUNIT
CIOV    = $E456 ; X = IOCB number times 16; status in Y
SIOV    = $E459 ; serve the device control block; status in Y
SETVBV  = $E45C ; A = 1-5 a timer, 6 VVBLKI, 7 VVBLKD; X high byte, Y low
SYSVBV  = $E45F
XITVBV  = $E462
SIOINV  = $E465
SENDEV  = $E468
INTINV  = $E46B
CIOINV  = $E46E
BLKBDV  = $E471
WARMSV  = $E474
COLDSV  = $E477
RBLOKV  = $E47A ; read a tape record into CASBUF
CSOPIV  = $E47D ; start the tape for reading
PUPDIV  = $E480
SLFTSV  = $E483
PHENTV  = $E486 ; add device X, with its table at A (high) and Y (low)
PHULNV  = $E489
PHINIV  = $E48C

        LIST LOCALON
