; Reset, the restarts and the NMI, and the constants that follow them.

        jp POWER_UP

        place $08
        jp CART_RESTARTS+0
        place $10
        jp CART_RESTARTS+3
        place $18
        jp CART_RESTARTS+6
        place $20
        jp CART_RESTARTS+9
        place $28
        jp CART_RESTARTS+12
        place $30
        jp CART_RESTARTS+15
        place $38
        jp CART_RESTARTS+18

        place $66
        jp CART_NMI

AMERICA:
        db 60                   ; frames a second; a PAL machine makes it 50
        dw glyph_a
        dw glyph_0
