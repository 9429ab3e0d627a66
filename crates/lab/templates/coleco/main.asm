; A cartridge that starts and waits.

        org $8000
        db $55,$AA              ; start at once, with no title screen
        dw 0,0,0,0
        dw Start
        ds $8021-$,$C9
        retn

Start:  ld sp,$7400
Wait:   jr Wait
