; Ports, and the bits of the chips behind them.

KEYPAD_MODE     equ $80         ; any write selects the keypad and right button
STICK_MODE      equ $C0         ; any write selects the stick and left button
CONTROLLER_1    equ $FC
CONTROLLER_2    equ $FF
BUTTON_MASK     equ $40
SPIN_PULSE_BIT  equ 4           ; low while a spinner asks for an interrupt
SPIN_WAY_BIT    equ 5

VDP_DATA        equ $BE
VDP_CONTROL     equ $BF
VDP_WRITE       equ $40         ; in the second control byte
VDP_REGISTER    equ $80
GRAPHICS_2_BIT  equ 1           ; in register 0
DISPLAY_OFF     equ $80         ; register 1: 16K, no NMI
DISPLAY_ON      equ $C0
VRAM_SIZE       equ $4000
COLUMNS         equ 32
ROWS            equ 24
END_OF_SPRITES  equ $D0

SOUND_PORT      equ $FF
TONE_1          equ $80         ; the byte that latches a channel's pitch
NOISE           equ $E0
NEXT_CHANNEL    equ $20
ATTENUATION     equ $10         ; added to latch its volume instead
SILENT          equ $0F
