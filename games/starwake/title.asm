; The title, and attract mode: self-play and a page of information, in turn.

IDLE_SECONDS    equ 40
INFO_FRAMES     equ 720

TitlePicture:
        PICTURE Title,TITLE_BANK

; Opens the title, with the choices as they were left. About 180,000 cycles.
OpenTitle:
        ld ix,TitlePicture
        call ShowPicture
        ld hl,TitleText
        call Print
        call DrawBest
        call ShowChoices
        ld hl,Title_Tune
        call MusicPlay
        ld hl,RunTitle
        ret

; The scene: takes the choices, and counts the time for which there are none. About 2,900 cycles.
RunTitle:
        call ReadControls
        ld hl,PromptText
        ld a,(ticks)
        and %110000
        jr nz,_prompt
        ld hl,NoPromptText
_prompt:
        call Print
        call ShowAura
        call Twinkle
        ld a,(key)
        cp KEY_NONE
        jr nz,_key
        ld a,(pressed)
        or a
        jr nz,_stick
        ld de,60*IDLE_SECONDS
        ld a,(FRAME_RATE)
        cp 50
        jr nz,_wait
        ld de,50*IDLE_SECONDS
_wait:  call Elapse
        ret c
        jp Attract
_key:   ld c,WISP
        cp KEY_7
        jr z,_secret
        inc c
        cp KEY_9
        jr nz,_changed
_secret:
        ld a,c
        ld (shipChoice),a
        call Unlock
        jr _changed
_stick: ld b,a
        bit FIRE_BIT,b
        jp nz,StartGame
        ld hl,levelChoice
        ld c,Waves_DIFFICULTIES
        bit UP_BIT,b
        call nz,ChooseLast
        bit DOWN_BIT,b
        call nz,ChooseNext
        ld hl,shipChoice
        ld a,(shipsOffered)
        ld c,a
        bit LEFT_BIT,b
        call nz,ChooseLast
        bit RIGHT_BIT,b
        call nz,ChooseNext
_changed:
        ld hl,0
        ld (timer),hl
        ld hl,Select_Effect
        call Sound
; Shows the ship and the difficulty that are chosen. About 9,100 cycles.
ShowChoices:
        ld a,(shipChoice)
        ld (shipType),a
        ld hl,ShipTexts
        call WordAt
        call Print
        ld a,(levelChoice)
        ld hl,LevelTexts
        call WordAt
        call Print
        xor a
        ld (shield),a
        ld de,256*(TOP+90)+128
        jp LoadShip

; Starts a game from the first stage, with those choices. About 130 cycles.
StartGame:
        ld a,(levelChoice)
        ld (difficulty),a
        xor a
        ld (stage),a
        ld (demo),a
        ld hl,OpenGame
        jp Open

; Opens self-play or the information, in turn. Each ship shows off a stage of its own. About 270 cycles.
Attract:
        ld hl,attractions
        inc (hl)
        bit 0,(hl)
        ld hl,OpenInfo
        jp z,Open
        ld hl,demoShip
        ld a,(hl)
        ld (shipType),a
        ld (stage),a
        ld c,SHIPS
        call ChooseNext
        ld a,MEDIUM
        ld (difficulty),a
        ld (demo),a
        ld hl,OpenGame
        jp Open

; These step the choice at HL round its C values. They change only AF.
ChooseNext:
        inc (hl)
        ld a,(hl)
        sub c
        ret c
        ld (hl),a
        ret
ChooseLast:
        dec (hl)
        ret p
        ld (hl),c
        dec (hl)
        ret

; Offers the ships up to number A from now on. About 50 cycles.
Unlock: ld hl,shipsOffered
        cp (hl)
        ret c
        inc a
        ld (hl),a
        ret

; Goes back to the title if fire has just been pressed. Changes AF and HL. About 50 cycles.
LeaveOnPress:
        ld a,(pressed)
        and BUTTON_MASK
        ret z
BackToTitle:
        ld hl,OpenTitle
        jp Open

; Makes stars glint here and there on a picture. About 190 cycles.
Twinkle:
        ld ix,bullets
        ld a,(ticks)
        and 31
        jr nz,_fade
        call Luck
        and 63
        add a,TOP+8
        ld d,a
        call Luck
        or 8
        ld e,a
        ld iy,bullets
        ld a,BULLET
        call Create
        ld (ix+SHAPE),Seeker_PATTERN
        xor a
_fade:  rrca
        rrca
        and 7
        ld hl,GlintInks
        call ByteAt
        ld (ix+INK),a
        ret
GlintInks:
        db BLUE,CYAN,WHITE,WHITE,CYAN,BLUE,0,0

TitleText:
        LINE 17,"<                    >"
        db LAST_LINE
PromptText:
        LINE 21,"PRESS FIRE"
        db LAST_LINE
NoPromptText:
        LINE 21,"          "
        db LAST_LINE

ShipTexts:
        dw KestrelText,NeedleText,BastionText,WispText,NovaText
KestrelText:
        db 17,"KESTREL: ALL-ROUND",0,LAST_LINE
NeedleText:
        db 17,"  NEEDLE: SWIFT   ",0,LAST_LINE
BastionText:
        db 17,"BASTION: ARMOURED ",0,LAST_LINE
WispText:
        db 17,"   WISP: HOMING   ",0,LAST_LINE
NovaText:
        db 17," NOVA: SHOCK WAVE ",0,LAST_LINE

LevelTexts:
        dw EasyText,MediumText,HardText
EasyText:
        db 19,"%  EASY  &",0,LAST_LINE
MediumText:
        db 19,"% MEDIUM &",0,LAST_LINE
HardText:
        db 19,"%  HARD  &",0,LAST_LINE

; The enemies and the capsules stand beside their names, in two columns. About 23,000 cycles.
OpenInfo:
        ld hl,InfoText
        call Print
        ld iy,enemies
        ld de,256*(TOP+36)+24
        ld c,DART
_enemy: ld a,c
        call MakeEnemy
        call _next
        inc c
        ld a,c
        cp BEAMER+1
        jr nz,_enemy
        ld hl,CapsuleInks
        ld bc,4*256+Capsule_PATTERN
_capsule:
        ld a,ARMS
        call Create
        ld (iy+SHAPE),c
        ld a,(hl)
        ld (iy+INK),a
        inc hl
        ld a,c
        add a,4
        ld c,a
        call _next
        djnz _capsule
        ld hl,Title_Tune
        call MusicPlay
        ld hl,RunInfo
        ret
_next:  push de
        ld de,OBJECT
        add iy,de
        pop de
        ld a,e
        xor 24 xor 144
        ld e,a
        ret m
        ld a,d
        add a,24
        ld d,a
        ret

; The scene, which only waits. About 490 cycles.
RunInfo:
        call ReadControls
        ld de,INFO_FRAMES
        call Elapse
        jp nc,BackToTitle
        jp LeaveOnPress

InfoText:
        LINE 1,"<< THE STAR EATER'S FLEET >>"
        LINE 4,"     DART     50    SAUCER   80 "
        LINE 7,"     ROCK    150    HAWK    120 "
        LINE 10,"     MINE    200    SPINNER 250 "
        LINE 13,"     GUNSHIP 400    BEAMER  500 "
        LINE 16,"     SPREAD         LASER       "
        LINE 19,"     SHIELD         EXTRA SHIP  "
        LINE 22,"* PAUSE    # MUSIC"
        db LAST_LINE
