; NMI and IRQ dispatch.

NMI_VBLANK      = $40           ; NMIEN

IRQ_TIMER1      = $01           ; IRQEN, IRQST and POKMSK
IRQ_TIMER2      = $02
IRQ_TIMER4      = $04
IRQ_SENT        = $08
IRQ_SEND_READY  = $10
IRQ_RECEIVED    = $20
IRQ_KEY         = $40
IRQ_BREAK       = $80

FLAG_I          = $04           ; the processor's status
FLAG_B          = $10

; A DLI reaches VDSLST in 11 cycles with nothing saved: kernels count on both.
; A vertical blank reaches VVBLKI in 31, with A, X and Y pushed in that order.
Nmi     SUBROUTINE
        bit NMIST
        bpl .vblank
        jmp (VDSLST)
.vblank cld
        pha
        txa
        pha
        tya
        pha
        sta NMIRES
        jmp (VVBLKI)

; Reaches VIMIRQ in 7 cycles with nothing saved.
Irq     cld
        jmp (VIMIRQ)

; If POKEY's interrupt {1} is pending, acknowledges it and goes through the vector {2}.
; Disabling an interrupt is the only way to clear it.
        MAC SERVE_POKEY
        lda #{1}
        bit IRQST
        bne .other
        lda #$FF-{1}
        sta IRQEN
        lda POKMSK
        sta IRQEN
        jmp ({2})
.other
        ENDM

; VIMIRQ's default: finds the source, most urgent first, and enters its handler with A pushed.
DispatchIrq SUBROUTINE
        pha
        SERVE_POKEY IRQ_RECEIVED, VSERIN
        SERVE_POKEY IRQ_SEND_READY, VSEROR
        lda POKMSK              ; IRQST shows this one even while it is disabled
        and #IRQ_SENT
        beq .timers
        SERVE_POKEY IRQ_SENT, VSEROC
.timers SERVE_POKEY IRQ_TIMER1, VTIMR1
        SERVE_POKEY IRQ_TIMER2, VTIMR2
        SERVE_POKEY IRQ_TIMER4, VTIMR4
        SERVE_POKEY IRQ_KEY, VKEYBD
        SERVE_POKEY IRQ_BREAK, BRKKY

        bit PACTL
        bpl .portB
        lda PORTA               ; reading a port clears its interrupt
        jmp (VPRCED)
.portB  bit PBCTL
        bpl .brk
        lda PORTB
        jmp (VINTER)

.brk    txa
        pha
        tsx
        lda STACK+3,x           ; the status, under X and A
        and #FLAG_B
        cmp #FLAG_B
        pla
        tax
        bcc ExitIrq
        jmp (VBREAK)

; The default for every IRQ vector that has no work to do.
ExitIrq pla
; VDSLST's default.
ExitDli rti

; INTINV: turns the vertical blank on, and notes whether a cartridge is in. Changes A.
InterruptInit
        lda #NMI_VBLANK
        sta NMIEN
        lda TRIG3
        sta GINTLK
        rts

; What start-up copies to VDSLST and on.
DefaultVectors
        .word ExitDli                           ; VDSLST
        .word ExitIrq, ExitIrq, ExitIrq         ; VPRCED, VINTER, VBREAK
        .word KeyIrq                            ; VKEYBD
        .word ExitIrq, ExitIrq, ExitIrq         ; VSERIN, VSEROR, VSEROC
        .word ExitIrq, ExitIrq, ExitIrq         ; VTIMR1, VTIMR2, VTIMR4
        .word DispatchIrq                       ; VIMIRQ
        .word 0, 0, 0, 0, 0                     ; the countdown timers, stopped
        .word SystemVblank, ExitVblank          ; VVBLKI, VVBLKD
        .word Return, Return                    ; CDTMA1, CDTMA2
DEFAULT_VECTORS_SIZE = . - DefaultVectors
