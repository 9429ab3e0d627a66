; Include this after each switched bank, and `pasmo --equ PASMO_BANK=N` leaves bank N at $C000. beamrace skips it.
;
; pasmo has one 64K memory, so each bank overwrites the one before. This ends its second pass after bank N, when
; the first has already found every label.

        if defined BEAMRACE
        exitm
        endif

; pasmo refuses an END inside an IF or a macro. But when 0.5.3 skips an empty block it misses that block's ENDM and
; goes on to the next, so only a true condition gets to the END.
        if area.is_late && defined PASMO_BANK && THIS_BANK = PASMO_BANK
        rept 0
        endm
        endif
        end
        endm
        endif
