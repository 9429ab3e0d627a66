//! No damage to a file makes its reader panic.
//!
//! The cases are few and always the same. For a real search, `MANGLE_TIMES` multiplies their number and
//! `MANGLE_SEED` picks others. If one hangs, its file is in the temporary folder.

mod campaign;
mod mutator;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use beamrace_kit::GENERATORS;
use beamrace_lab::{BuildOptions, Error, Program, Project, Replay, Result, Session, Setup, System, files};

use crate::campaign::Campaign;

const MACRO_WORDS: &str = "define terminate repeat constants variables dimension start octal decimal text flexo \
    character expunge noinput xlist i lac jmp law \\x ~y (1 . 9s x, x= 100/ R";
const DASM_WORDS: &str = "processor org rorg rend seg seg.u align ds ds.w dc.b dc.l dv hex .byte .word equ = eqm set \
    setstr if ifconst ifnconst else endif repeat repend mac endm mexit subroutine include incbin incdir echo err end \
    list lda lda.w bne jmp {1} {0} .x 1$ .. ... << >> && ]d ;@cycles<=9 ;@same-page ;@end ;@no-cross";
const Z80_WORDS: &str = "org equ defl db dw ds rb times forg align cpu if ifdef else endif macro endm exitm rept irp \
    .shift proc local endp public include incbin end .error nul defined high shl mod ## $$ MEGACART ROM_BANK \
    ROM_FIXED RAM_AREA x.bank ld jr djnz bit rst (ix+1) af' ;@cycles<=9 ;@same-page ;@end";

fn here() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).into_iter().flatten().map(|it| it.unwrap().path()).collect();
    paths.sort();
    paths
}

/// The templates, specimens and games, each with its folder.
fn projects() -> Vec<(PathBuf, Project)> {
    let folders =
        ["templates", "../../specimens", "../../games"].map(|it| entries(&here().join(it))).concat();
    let folders = folders.into_iter().filter(|it| Project::is_folder_of_one(it));
    folders.filter_map(|it| Some((it.clone(), Project::open(&it, None, &[]).ok()?))).collect()
}

fn samples(systems: &[System], extension: &str) -> Vec<Vec<u8>> {
    let projects = projects().into_iter().filter(|(_, project)| systems.contains(&project.system()));
    let paths = projects.flat_map(|(folder, _)| entries(&folder));
    paths
        .filter(|it| it.extension().is_some_and(|it| it == extension))
        .map(|it| fs::read(it).unwrap())
        .collect()
}

fn template(system: System) -> PathBuf {
    here().join("templates").join(system.description().name)
}

fn build(path: &Path, system: Option<System>) -> Result<Arc<Program>> {
    let program = Project::open(path, system, &[])?.build(&BuildOptions::default())?;
    program.warnings().render(false);
    Ok(program)
}

fn load(path: &Path, system: Option<System>) -> Result<()> {
    Session::power_on(build(path, system)?, &Setup::default()).map(drop)
}

/// A machine's template, built as a file with this name. Gives the image and the symbols.
fn built(system: System, file_name: &str) -> [Vec<u8>; 2] {
    let folder = tempfile::tempdir().unwrap();
    let [image, _, symbols] =
        build(&template(system), None).unwrap().write(&folder.path().join(file_name)).unwrap();
    [image, symbols].map(|path| fs::read(path).unwrap())
}

/// A short source is mostly what the mutator writes, and one of a game's many files is mostly undefined names.
fn sources(system: System, extension: &str, words: &str, shortest: &str) {
    let mut samples = samples(&[system], extension);
    let whole: Vec<_> = samples.iter().filter(|it| stands_alone(it)).cloned().collect();
    samples.extend(std::iter::repeat_n(shortest.into(), 2 * samples.len()));
    samples.extend(whole.iter().cycle().take(samples.len() / 4).cloned());
    let file_name = &format!("a.{extension}");
    Campaign { file_name, samples, words, cases: 100 }.run(|path| load(path, Some(system)));
}

fn stands_alone(source: &[u8]) -> bool {
    ["processor", "coleco.inc", "\nstart "].iter().any(|mark| String::from_utf8_lossy(source).contains(mark))
}

#[test]
fn macro_sources() {
    let shortest = "t\ndefine m a,b\n\tlac a\nl,\tdac b\n\tterm\nx,\tm 1,\\y\n\trepeat 2,add (3\nconstants\nvariables\nstart x\n";
    sources(System::Pdp1, "mac", MACRO_WORDS, shortest);
}

#[test]
fn dasm_sources() {
    let shortest = " processor 6502\n org $2000\nN = 3\n mac m\n lda #{1}\n endm\nx m N*2 ;@cycles <= 9\n repeat 2\n \
        bne y\n repend ;@end\n if N > 1\n ds 4,1\n endif\n align 8\ny .word x-1,[N<<2]/3\n";
    sources(System::Vcs, "asm", DASM_WORDS, shortest);
    sources(System::Atari8, "asm", DASM_WORDS, shortest);
}

#[test]
fn z80_sources() {
    let code = " org $8000\n db $55,$AA\nN equ 3\nx: ld b,N*2 ;@cycles <= 90\n.y: djnz .y ;@end\n if N > 1\n \
        dw x-1,(N<<2)/3\n endif\n ld (ix+1),2\n";
    let pasmo = format!(
        " MEGACART 128\n{code}m macro p\n ds p,1\n endm\n ROM_BANK 1\n rept 2\n m 4\n endm\n RAM_AREA r,$7000,9\n ds 2\n"
    );
    sources(System::Coleco, "asm", Z80_WORDS, &pasmo);
    sources(
        System::Coleco,
        "asm",
        Z80_WORDS,
        &format!(" cpu z80\n{code} times 4 db 1\n forg 64\n align 8\n rb 2\n"),
    );
}

#[test]
fn images() {
    let formats = [
        (System::Pdp1, "a.rim a.pure.rim"),
        (System::Vcs, "a.a26 a.bin a.3e a.e7 a.cv"),
        (System::Atari8, "a.xex a.atr a.cas"),
        (System::Coleco, "a.col a.rom"),
    ];
    let images =
        |file_name, samples| Campaign { file_name, samples, words: "", cases: 100 }.run(|it| load(it, None));
    for (system, names) in formats {
        for file_name in names.split(' ') {
            let [image, _] = built(system, file_name);
            let counts: &[usize] =
                if matches!(system, System::Vcs | System::Coleco) { &[1, 2, 3, 4, 8] } else { &[1] };
            images(file_name, counts.iter().map(|&count| image.repeat(count)).collect());
        }
    }
    let roms = [8 << 10, 16 << 10].map(|size| [vec![0x60; size - 6], vec![0, 0xa0, 0, 4, 0, 0xa0]].concat());
    images("a.car", roms.iter().map(|rom| beamrace_atari8::media::write_car(rom)).collect());
    images("a.rom", roms.into());
}

#[test]
fn symbol_files() {
    let folder = tempfile::tempdir().unwrap();
    let ([image, ours], path) = (built(System::Vcs, "a.a26"), folder.path().join("a.a26"));
    fs::write(&path, image).unwrap();
    let project = Project::open(&path, None, &[]).unwrap();
    let written = [
        "al 00F000 .main\nal 00F002 .@wait\nal C:0080 .lives\n",
        "START\t\tEQU 08000H\nLIVES: equ 00007000h\nSTART.1: equ 00008001h\n",
        "    2 00004 200006      go,\tlac x\n    3 00005 600004      \tjmp go\n x      000006\n",
    ];
    let foreign = ["banks.lst", "banks.sym", "count.noi", "count.map", "count.cdb"]
        .map(|name| fs::read(here().join("src/symbol_file/samples").join(name)).unwrap());
    for sample in [ours].into_iter().chain(written.map(Vec::from)).chain(foreign) {
        let words = "label local-variable line bytes data letters al equ DEF L:C$ XG$ rorg org seg align mac endm mexit";
        Campaign { file_name: "a.symbols", samples: vec![sample], words, cases: 50 }.run(|path| {
            let mut options = BuildOptions::default();
            options.symbols = Some(path.into());
            let program = project.build(&options)?;
            for packed in [0, 5, 0x8104, 0xf001, 0x0101_f001, u32::MAX] {
                let _ = (program.describe_address(packed), program.source_line(packed));
            }
            Ok(())
        });
    }
}

#[test]
fn replays() {
    let words = "machine program seed set frames pause assert poke left fire p2.up key.a paddle=1 switch.bw memory tv \
        cart start sense frame-at 0";
    let every_line =
        "beamrace-replay 1\nseed 2\nframes 9\npause 3\npoke 0 128 1\nassert true\n0 fire\n5 p2.up # a\n";
    for &system in System::ALL {
        let program = build(&template(system), None).unwrap();
        let mut samples = samples(&[system], "replay");
        samples.push(every_line.into());
        Campaign { file_name: "a.replay", samples, words, cases: 200 }.run(|path| {
            let (machine, mut setup) = (system.description(), Setup::default());
            setup.replay = Replay::load(path, machine)?;
            let again = Replay::parse("again", &setup.replay.to_text(machine), machine).unwrap();
            assert_eq!(again.length(), setup.replay.length());
            Session::power_on(program.clone(), &setup).map(drop)
        });
    }
}

#[test]
fn manifests() {
    let words = "name machine sources image symbols include frame-at [controls] [settings] [defines] [check] \
        [check.budget] [[generate]] [settings.a] a.b=1 kind from to assert allow = [] {} {a=[1]} true 1979-05-27";
    Campaign { file_name: "beamrace.toml", samples: samples(System::ALL, "toml"), words, cases: 500 }
        .run(|path| Project::open(path, None, &[]).map(drop));
}

#[test]
fn generator_inputs() {
    for generator in GENERATORS {
        let (mut samples, mut folders) = (Vec::new(), Vec::new());
        for (folder, _) in projects() {
            let manifest: toml::Table =
                fs::read_to_string(folder.join("beamrace.toml")).unwrap().parse().unwrap();
            let steps = manifest.get("generate").and_then(toml::Value::as_array).into_iter().flatten();
            for step in steps.filter(|step| step["kind"].as_str() == Some(generator.name)) {
                samples.push(fs::read(folder.join(step["from"].as_str().unwrap())).unwrap());
                folders.push(folder.join("art"));
            }
        }
        if samples.is_empty() {
            continue;
        }
        let text = String::from_utf8(samples.concat()).unwrap();
        let statements =
            text.lines().flat_map(|line| line.split(';').take(1)).flat_map(str::split_whitespace);
        let words =
            &statements.collect::<std::collections::BTreeSet<_>>().into_iter().collect::<Vec<_>>().join(" ");
        let picture = |name: &str| {
            folders
                .iter()
                .find_map(|folder| files::read(&folder.join(name)).ok())
                .ok_or_else(|| "no file".into())
        };
        Campaign { file_name: generator.name, samples, words, cases: 30 }.run(|path| {
            let generated = generator.generate_with(&files::read_text(path)?, &mut picture.clone());
            generated.map(drop).map_err(|mistakes| Error::new(&mistakes[0].message))
        });
    }
}

#[test]
fn pictures() {
    let samples: Vec<_> = ["logo", "planet"]
        .map(|name| fs::read(template(System::Coleco).join(format!("art/{name}.png"))).unwrap())
        .into();
    for name in ["sprites", "tiles"] {
        let generator = beamrace_lab::generator_named(name).unwrap();
        Campaign { file_name: "a.png", samples: samples.clone(), words: "", cases: 200 }.run(|path| {
            generator
                .generate_from_png("a", &with_true_sums(files::read(path)?))
                .map(drop)
                .map_err(Error::new)
        });
    }
}

/// Or the decoder would refuse nearly every one at once.
fn with_true_sums(mut png: Vec<u8>) -> Vec<u8> {
    let mut at = 8;
    while let Some(&length) = png.get(at..).and_then(<[u8]>::first_chunk)
        && let Some(chunk) = png[at + 4..].get_mut(..(u32::from_be_bytes(length) as usize).saturating_add(8))
    {
        at += 4 + chunk.len();
        let (body, sum) = chunk.split_last_chunk_mut().unwrap();
        *sum = crc32fast::hash(body).to_be_bytes();
    }
    png
}
