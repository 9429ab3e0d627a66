; Start-up, and how a frame's time is shared out.
;
; The kernel has the processor for all 192 lines of stars, which leaves about 6,000 cycles on NTSC. They go to:
;   1. the tick and the sprites, in the main loop, as soon as the kernel returns;
;   2. the vertical blank, which breaks in to move the stars and to run the timer routine;
;   3. aiming a beam, the panel, and then the sparks one at a time, for as long as there is time.
; Only the third can run short, and the rules never wait for it. The beams are drawn inside the kernel.

TIMER_2       = 2               ; for SETVBV
DEFERRED_VBI  = 7
CHORE_FRAMES  = 2
NTSC_BITS     = %00001110
JOB_LINES     = 10
PAL_FRAMES    = 5               ; which take as long as six on NTSC

; Clears the variables, builds the tables, hooks the vertical blank and timer 2, and opens the title.
Start subroutine
        cld
        ldx #0
        stx SDMCTL
        txa
.clear  sta Variables,x
        cpx #$80
        bcc .next
        sta $00,x
.next   inx
        bne .clear
        jsr CloseScreen

        lda #KEY_START | KEY_OPTION     ; either may still be down from booting, which is not a press
        sta held
        inc seed
        inc level
        inc speed
        lda #PAL_FRAMES
        sta palCount
        jsr StartPokey
        jsr LoadFont
        jsr PrepareStrokes
        jsr SwarmBuild
        lda #>SKY_OBJECTS
        sta PMBASE

        lda #DEFERRED_VBI
        ldx #>VerticalBlank
        ldy #<VerticalBlank
        jsr SETVBV
        POINT CDTMA2, Chores
        lda #TIMER_2
        ldx #0
        ldy #CHORE_FRAMES
        jsr SETVBV
        jsr BeginTitle
        ; falls through

; Waits for the kernel to finish a picture, and moves sparks meanwhile.
MainLoop subroutine
        lda drawn
        bne Frame
        lda sparkTurns
        beq MainLoop
        jsr MoveSpark
        jmp MainLoop

; Makes the next picture ready, and goes back to MainLoop.
Frame subroutine
        lda #0
        sta drawn
        jsr Tick
        lda PAL
        and #NTSC_BITS
        bne .show
        dec palCount            ; PAL has time to spare for the ticks that it would lack
        bne .show
        lda #PAL_FRAMES
        sta palCount
        jsr Tick
.show   lda phase
        cmp #LAUNCH
        bcc FrameReady
        jsr ShowSprites
        jsr IsTimeShort
        bcc FrameReady
        jsr ShowBeams
        jsr IsTimeShort
        bcc FrameReady
        jsr ShowPanel
        lda #SPARKS / 2
        sta sparkTurns
FrameReady
        lda drawn
        beq MainLoop
        inc lateFrames
        jmp MainLoop

; Clears the carry if the kernel is too near for another job of 700 cycles. That job can wait a frame.
; Uses A. 22 cycles.
IsTimeShort subroutine
        lda VCOUNT
        sec
        sbc #[SKY_TOP - JOB_LINES] / 2
        cmp #SKY_LINES / 2
        rts

; A sixtieth of a second of the game. Uses A, X and Y.
Tick subroutine
        jsr ReadControls
        jsr RunPhase
        jmp PlaySounds

; The deferred vertical blank routine, which moves the stars. The OS saves the registers.
; 1,250 cycles, and that again for each step of warp.
VerticalBlank subroutine
        lda phase
        cmp #LAUNCH
        bcs .sky
        jsr SwarmMove
        jmp XITVBV
.sky    ldy warp
.move   jsr SkyMove
        dey
        bpl .move
        jmp XITVBV

; The small jobs, which the OS calls when countdown timer 2 runs out: all that pulses, blinks or fades.
; Uses A and X. 110 cycles.
Chores subroutine
        lda #CHORE_FRAMES
        sta CDTMV2
        inc pulse
        lda phase
        cmp #LAUNCH
        bcc .done

        lda pulse
        and #3
        tax
        lda .laser,x
        sta COLOR0
        lda .bolt,x
        sta COLOR2

        ldx embers
        beq .cold
        dec embers
.cold   lda .sparks,x
        sta COLOR1

        ldx flash
        beq .dark
        dec flash
.dark   lda .sky,x
        sta COLOR4

        ldx #SHIELD_COLOUR
        lda shield
        bmi .low
        cmp #LOW_SHIELD
        bcs .gauge
.low    ldx #ALARM_COLOUR
        lda pulse
        and #4
        beq .gauge
        ldx #ALARM_COLOUR + 6
.gauge  stx gaugeColour
.done   rts

.laser  .byte $0E, $AC, $98, $AC
.bolt   .byte $4A, $2E, $48, $3C
.sparks .byte $32, $32, $34, $34, $36, $26, $28, $28, $2A, $1A, $1C, $1C, $1E, $1E, $0E, $0E
.sky    .byte $00, $40, $40, $40, $40
HOTTEST_EMBERS  = 15
BRIGHTEST_FLASH = 4
