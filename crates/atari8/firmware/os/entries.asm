; The documented addresses: handler tables and the jump table.

; A handler's table: open, close, get, put, status, special, and its initialisation.
; CIO enters a routine by pushing its address and returning, so each is stored less one.
        MAC HANDLER
        .word {1}-1, {2}-1, {3}-1, {4}-1, {5}-1, {6}-1
        jmp {7}
        ENDM

        AT EDITRV
EditorTable
        HANDLER EditorOpen, Succeed, EditorGet, EditorPut, Succeed, Unsupported, EditorInit
        AT SCRENV
ScreenTable
        HANDLER ScreenOpen, Succeed, ScreenGet, ScreenPut, Succeed, ScreenSpecial, EditorInit
        AT KEYBDV
KeyboardTable
        HANDLER Succeed, Succeed, KeyboardGet, Unsupported, Succeed, Unsupported, KeyboardInit
        AT PRINTV
PrinterTable
        HANDLER NoPrinter, Succeed, Unsupported, NoPrinter, NoPrinter, Unsupported, Return
        AT CASETV
CassetteTable
        HANDLER CassetteOpen, CassetteClose, CassetteGet, NoCassetteWrite, Succeed, Unsupported, CassetteInit

; An entry of the jump table: its documented name {1}, and the routine {2} that serves it.
        MAC ENTRY
        AT {1}
Entry{1}
        jmp {2}
        ENDM

        ENTRY DISKIV, DiskInit
        ENTRY DSKINV, DiskCommand
        ENTRY CIOV, Cio
        ENTRY SIOV, Sio
        ENTRY SETVBV, SetVblankWord
        ENTRY SYSVBV, SystemVblank
        ENTRY XITVBV, ExitVblank
        ENTRY SIOINV, SioInit
        ENTRY SENDEV, SendEnable
        ENTRY INTINV, InterruptInit
        ENTRY CIOINV, CioInit
        ENTRY BLKBDV, Idle
        ENTRY WARMSV, WarmStart
        ENTRY COLDSV, ColdStart
        ENTRY RBLOKV, ReadRecord
        ENTRY CSOPIV, StartTape
        ENTRY PUPDIV, Idle
        ; SLFTSV jams: there is no self-test.
        ENTRY PHENTV, AddHandler
        ; PHULNV and PHINIV jam: handlers are not loaded from peripherals.

; Programs use this address as a routine that does nothing.
        AT $E4C0
Return  rts

; Handler routines that only give a status, in Y.
Succeed ldy #SUCCES
        rts

Unsupported
        ldy #FNCNOT
        rts

NoPrinter
        ldy #TIMOUT
        rts
