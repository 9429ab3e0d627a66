; Each stage's look, music and boss. What its generators do is in stages.txt.

        RAM_AREA Variables
stageRecord:                    ; a copy of the current one
wallBank:       ds 2            ; the address that switches it in
wallPatterns:   ds 2
wallColours:    ds 2
wallViews:      ds 2
bossBank:       ds 2
bossPatterns:   ds 2
bossColours:    ds 2
bossMap:        ds 2
bossViews:      ds 2
streamAt:       ds 2
streamBytes:    ds 2
stageTune:      ds 2
calmScript:     ds 2
rageScript:     ds 2
stageText:      ds 2
bossText:       ds 2
starInks:       ds 3
gunOffset:      ds 1            ; from the boss's middle
gunLine:        ds 1
coreLine:       ds 1
gunInk:         ds 1
gunEnergy:      ds 1
coreEnergy:     ds 1
stageRecordEnd:
        ROM_FIXED

STAGE   macro number,name,boss,tune
        dw SWITCH+WALL_BANK+(number-1)/3,name##Tiles_Patterns,name##Tiles_Colours,name##_Views
        dw SWITCH+BOSS_BANK+number-1,boss##Tiles_Patterns,boss##Tiles_Colours,boss##_Map,boss##_Views
        dw PATTERN_TABLE+8*boss##_FIRST,boss##_BYTES
        dw tune,boss##Calm,boss##Rage,name##Text,boss##Text
        endm

Stages: dw Belt,Rime,Bloom,Forge,Citadel

Belt:
        STAGE 1,Belt,Crab,Stage1_Tune
        db BLUE,LIGHT_BLUE,GREY
        db 38,52,44,LIGHT_YELLOW,20,36
BeltText:
        LINE MESSAGE_ROW,"STAGE 1"
        LINE MESSAGE_ROW+2,"THE SHATTERED BELT"
        db LAST_LINE
CrabText:
        LINE MESSAGE_ROW,"<< WARNING >>"
        LINE MESSAGE_ROW+2,"ROCK CRUSHER"
        db LAST_LINE

Rime:
        STAGE 2,Rime,Manta,Stage2_Tune
        db BLUE,LIGHT_BLUE,CYAN
        db 32,46,46,WHITE,32,64
RimeText:
        LINE MESSAGE_ROW,"STAGE 2"
        LINE MESSAGE_ROW+2,"THE RIME RINGS"
        db LAST_LINE
MantaText:
        LINE MESSAGE_ROW,"<< WARNING >>"
        LINE MESSAGE_ROW+2,"FROST MANTA"
        db LAST_LINE

Bloom:
        STAGE 3,Bloom,Queen,Stage3_Tune
        db DARK_GREEN,MAGENTA,GREEN
        db 36,50,44,LIGHT_RED,44,92
BloomText:
        LINE MESSAGE_ROW,"STAGE 3"
        LINE MESSAGE_ROW+2,"THE BLOOM"
        db LAST_LINE
QueenText:
        LINE MESSAGE_ROW,"<< WARNING >>"
        LINE MESSAGE_ROW+2,"BROOD QUEEN"
        db LAST_LINE

Forge:
        STAGE 4,Forge,Anvil,Stage4_Tune
        db DARK_RED,DARK_RED,YELLOW
        db 38,54,42,CYAN,56,124
ForgeText:
        LINE MESSAGE_ROW,"STAGE 4"
        LINE MESSAGE_ROW+2,"THE SUN FORGE"
        db LAST_LINE
AnvilText:
        LINE MESSAGE_ROW,"<< WARNING >>"
        LINE MESSAGE_ROW+2,"SOLAR ANVIL"
        db LAST_LINE

Citadel:
        STAGE 5,Citadel,Tyrant,Stage5_Tune
        db BLUE,MAGENTA,GREY
        db 40,52,48,LIGHT_GREEN,68,160
CitadelText:
        LINE MESSAGE_ROW,"STAGE 5"
        LINE MESSAGE_ROW+2,"THE CITADEL"
        db LAST_LINE
TyrantText:
        LINE MESSAGE_ROW,"<< WARNING >>"
        LINE MESSAGE_ROW+2,"THE STAR EATER"
        db LAST_LINE
