; The two screens: their display lists, their interrupts, and the change from one to the other.
; The lists come early in the program because they must not cross a 1K boundary.

BLANK_1  = $00
BLANK_2  = $10
BLANK_4  = $30
BLANK_8  = $70
MODE_2   = $02                  ; small letters
MODE_6   = $06                  ; wide letters in four colours
MODE_C   = $0C                  ; two colours, one line a row
MODE_D   = $0D                  ; four colours, two lines a row
LOAD     = $40
DLI      = $80
RESTART  = $41

NARROW_DMA = %00111101          ; the list, and single-line players and missiles
NORMAL_DMA = %00111110
OBJECTS_ON = %00000011
SHIPS_IN_FRONT   = %0001
LETTERS_IN_FRONT = %0100
VBI_ONLY    = $40
VBI_AND_DLI = $C0

CockpitList
        .byte BLANK_8, BLANK_4 | DLI
        .byte MODE_D | LOAD, <Screen, >Screen
        ds SKY_ROWS - 1, MODE_D
        .byte MODE_6 | LOAD, <Dashboard, >Dashboard
        .byte BLANK_2, MODE_6, BLANK_1
        .byte MODE_D | LOAD, <Gauges, >Gauges
        .byte MODE_D | LOAD, <Gauges, >Gauges
        .byte RESTART, <CockpitList, >CockpitList

PosterList
        .byte BLANK_8, BLANK_8 | DLI
        .byte MODE_C | LOAD, <Screen, >Screen
        ds SWARM_LINES - 1, MODE_C
        .byte BLANK_4
        .byte MODE_2 | LOAD, <SmallPrint, >SmallPrint
        .byte BLANK_1, MODE_2
        .byte RESTART, <PosterList, >PosterList

; The cockpit's one DLI: 192 lines of stars, and then the panel's colours. Keeps every register.
CockpitInterrupt subroutine
        pha
        txa
        pha
        tya
        pha
        ldy strokeRow
        jsr SkyDraw
        lda #STEEL
        ldx gaugeColour
        ldy #0
        sta WSYNC
        sty COLBK
        sta COLPF0
        stx COLPF1
        lda #FLEET_COLOUR
        sta COLPF2
        lda #FIGURE_COLOUR
        sta COLPF3
        lda #NO_STROKE
        sta strokeRow
        inc drawn
        pla
        tay
        pla
        tax
        pla
        rti

; The poster's one DLI: 192 lines of stars. Keeps every register.
PosterInterrupt subroutine
        inc drawn               ; which nothing can see until this returns
        jmp SwarmInterrupt

; Blanks the picture, silences the voices, and clears the screen and the objects, in two or three frames.
; Uses A, X and Y.
CloseScreen subroutine
        lda #VBI_ONLY
        sta NMIEN
        jsr Silence
        lda #TITLE              ; keeps the timer routine off the colours
        sta phase
        lda #0
        sta sparkTurns
        sta SDMCTL
        sta COLOR2
        sta COLOR4
        jsr AwaitBlank
        lda #0
        sta GRACTL              ; with DMA off, the objects would show whatever is on the bus
        ldx #GRAFM - GRAFP0
.object sta GRAFP0,x
        dex
        bpl .object

        ldx #>Tints
        stx target + 1
        ldx #[>Screen] + SCREEN_PAGES - [>Tints]
        sta target
        tay
.clear  sta (target),y
        iny
        bne .clear
        inc target + 1
        dex
        bne .clear
        rts

; Shows the sky and the panel. Uses A and X. Slow.
OpenCockpit subroutine
        jsr SkyLight
        lda #NO_STROKE
        sta strokeRow
        POINT VDSLST, CockpitInterrupt
        POINT SDLSTL, CockpitList
        lda #SHIPS_IN_FRONT | SKY_PRIOR
        ldx #NORMAL_DMA
        bne OpenScreen

; Shows the poster over the swarm. Uses A and X. Slow.
OpenPoster subroutine
        jsr SwarmLight
        POINT VDSLST, PosterInterrupt
        POINT SDLSTL, PosterList
        lda #SMALL_PRINT_COLOUR
        sta COLOR1
        lda #LETTERS_IN_FRONT | SWARM_PRIOR
        ldx #NARROW_DMA
        ; falls through

; Turns the picture on from the top of a frame, with priority A and DMA X. Uses A.
OpenScreen subroutine
        sta GPRIOR
        stx SDMCTL
        jsr AwaitBlank
        lda #OBJECTS_ON
        sta GRACTL
        lda #0
        sta drawn
        lda #VBI_AND_DLI
        sta NMIEN
        rts

; Returns just after the OS has copied its shadows to the hardware. Uses A.
AwaitBlank subroutine
        lda RTCLOK + 2
.wait   cmp RTCLOK + 2
        beq .wait
        rts
