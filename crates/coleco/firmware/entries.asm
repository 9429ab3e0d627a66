; The jump table, which ends the ROM. Each jump adds 11 cycles to its routine's.

        jp PLAY_SONGS           ; $1F61
        ds 3,UNUSED             ; $1F64 ACTIVATEP
        ds 3,UNUSED             ; $1F67 PUTOBJP
        jp REFLECT_VERTICAL     ; $1F6A
        jp REFLECT_HORIZONTAL   ; $1F6D
        jp ROTATE_90            ; $1F70
        jp ENLARGE              ; $1F73
        jp CONTROLLER_SCAN      ; $1F76
        jp DECODER              ; $1F79
        jp GAME_OPT             ; $1F7C
        jp LOAD_ASCII           ; $1F7F
        jp FILL_VRAM            ; $1F82
        jp MODE_1               ; $1F85
        jp UPDATE_SPINNER       ; $1F88
        ds 3,UNUSED             ; $1F8B INIT_TABLEP
        ds 3,UNUSED             ; $1F8E GET_VRAMP
        ds 3,UNUSED             ; $1F91 PUT_VRAMP
        ds 3,UNUSED             ; $1F94 INIT_SPR_ORDERP
        ds 3,UNUSED             ; $1F97 WR_SPR_NM_TBLP
        ds 3,UNUSED             ; $1F9A INIT_TIMERP
        ds 3,UNUSED             ; $1F9D FREE_SIGNALP
        ds 3,UNUSED             ; $1FA0 REQUEST_SIGNALP
        ds 3,UNUSED             ; $1FA3 TEST_SIGNALP
        ds 3,UNUSED             ; $1FA6 WRITE_REGISTERP
        ds 3,UNUSED             ; $1FA9 WRITE_VRAMP
        ds 3,UNUSED             ; $1FAC READ_VRAMP
        ds 3,UNUSED             ; $1FAF INIT_WRITERP
        ds 3,UNUSED             ; $1FB2 SOUND_INITP
        ds 3,UNUSED             ; $1FB5 PLAY_ITP
        jp INIT_TABLE           ; $1FB8
        jp GET_VRAM             ; $1FBB
        jp PUT_VRAM             ; $1FBE
        jp INIT_SPR_ORDER       ; $1FC1
        jp WR_SPR_NM_TBL        ; $1FC4
        jp INIT_TIMER           ; $1FC7
        jp FREE_SIGNAL          ; $1FCA
        jp REQUEST_SIGNAL       ; $1FCD
        jp TEST_SIGNAL          ; $1FD0
        jp TIME_MGR             ; $1FD3
        jp TURN_OFF_SOUND       ; $1FD6
        jp WRITE_REGISTER       ; $1FD9
        jp READ_REGISTER        ; $1FDC
        jp WRITE_VRAM           ; $1FDF
        jp READ_VRAM            ; $1FE2
        ds 3,UNUSED             ; $1FE5 INIT_WRITER
        ds 3,UNUSED             ; $1FE8 WRITER
        jp POLLER               ; $1FEB
        jp SOUND_INIT           ; $1FEE
        jp PLAY_IT              ; $1FF1
        jp SOUND_MAN            ; $1FF4
        ds 3,UNUSED             ; $1FF7 ACTIVATE
        ds 3,UNUSED             ; $1FFA PUTOBJ
        jp RAND_GEN             ; $1FFD
