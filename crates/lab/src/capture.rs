//! Turning a run into files: a screenshot, a film, sound and punched tape.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use beamrace_machine::{Nanos, Output, Picture, Raster, Sound};
use beamrace_screen::{Film, Image, Look, Phosphor, Screen};
use hound::{SampleFormat, WavSpec, WavWriter};

use crate::files::{self, Draft, failed};
use crate::{Error, Result};

/// A WAV file counts its bytes in 32 bits.
const WAV_SAMPLES: u32 = u32::MAX / 2 - (1 << 24);

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CaptureRequest {
    pub screenshot: Option<PathBuf>,
    pub film: Option<PathBuf>,
    pub audio: Option<PathBuf>,
    pub punch: Option<PathBuf>,
    /// One pixel for each of the hardware's, with no effects.
    pub native: bool,
    /// Draw every frame and mix all sound, even if no file needs them.
    pub full: bool,
    /// The machine's, from [`crate::Session::blank_raster`].
    pub blank_raster: Option<Raster>,
}

/// Takes each frame's output. No file is replaced until [`Capture::finish`].
pub struct Capture {
    /// For the machine to fill.
    pub output: Output,
    /// `None` when pictures are native or unwanted.
    screen: Option<Screen>,
    draws_every_frame: bool,
    screenshot: Option<Draft>,
    film: Option<(Draft, Film<BufWriter<File>>)>,
    audio: Option<(Draft, WavWriter<BufWriter<File>>)>,
    punch: Option<(Draft, BufWriter<File>)>,
}

fn draft(path: &Path, extension: &str) -> Result<Draft> {
    if files::extension(path) != extension {
        return Err(Error::at(path.display(), format!("this file's name must end in .{extension}")));
    }
    Draft::new(path)
}

fn image(screen: Option<&Screen>, output: &Output, look: Look) -> Image {
    match screen {
        Some(screen) => screen.image(look),
        None => Image::native(output.picture.as_ref().unwrap_or(&Picture::default())),
    }
}

impl Capture {
    pub fn new(request: &CaptureRequest) -> Result<Self> {
        let draws = request.full || request.screenshot.is_some() || request.film.is_some();
        let mut output = Output::default();
        output.picture = draws.then(|| Picture::of(request.blank_raster.clone()));
        output.sound = (request.full || request.audio.is_some()).then(Sound::default);
        let dark = || Screen::new(request.blank_raster.clone());
        let screen = (draws && !request.native).then(dark);
        let film = request.film.as_deref().map(|path| {
            let (draft, blank) = (draft(path, "gif")?, image(screen.as_ref(), &output, Look::Film));
            let film = dark().film(draft.writer()?, &blank).map_err(failed(path))?;
            Ok((draft, film))
        });
        let audio = request.audio.as_deref().map(|path| {
            let spec = WavSpec {
                channels: 1,
                sample_rate: Sound::RATE,
                bits_per_sample: 16,
                sample_format: SampleFormat::Int,
            };
            let draft = draft(path, "wav")?;
            let writer = WavWriter::new(draft.writer()?, spec).map_err(failed(path))?;
            Ok((draft, writer))
        });
        let punch = request.punch.as_deref().map(|path| {
            let draft = Draft::new(path)?;
            let writer = draft.writer()?;
            Ok((draft, writer))
        });
        Ok(Self {
            screenshot: request.screenshot.as_deref().map(|path| draft(path, "png")).transpose()?,
            film: film.transpose()?,
            audio: audio.transpose()?,
            punch: punch.transpose()?,
            draws_every_frame: request.full,
            screen,
            output,
        })
    }

    /// Takes what is in [`Capture::output`] as a frame of this length.
    pub fn add_frame(&mut self, length: Nanos) -> Result<()> {
        if let (Some(screen), Some(picture)) = (&mut self.screen, &self.output.picture) {
            screen.expose(picture, length);
            if let (Screen::Tube(phosphor), true) = (screen, self.draws_every_frame) {
                // All that the window does for a frame before the GPU takes over.
                phosphor.glows().for_each(|glow| _ = std::hint::black_box(glow));
            }
        }
        if let Some((draft, film)) = &mut self.film {
            film.add(length, || image(self.screen.as_ref(), &self.output, Look::Film))
                .map_err(failed(draft.path()))?;
        }
        if let (Some((draft, writer)), Some(sound)) = (&mut self.audio, &self.output.sound) {
            if writer.len() > WAV_SAMPLES {
                return Err(Error::at(
                    draft.path().display(),
                    "the sound passes a WAV file's limit of 4 GiB",
                ));
            }
            sound
                .samples
                .iter()
                .try_for_each(|&sample| writer.write_sample(sample))
                .map_err(failed(draft.path()))?;
        }
        if let Some((draft, writer)) = &mut self.punch {
            writer.write_all(&self.output.punched).map_err(failed(draft.path()))?;
        }
        Ok(())
    }

    pub fn finish(self) -> Result<()> {
        let last_image = |look| image(self.screen.as_ref(), &self.output, look);
        if let Some(draft) = self.screenshot {
            let png = last_image(Look::Screenshot).to_png().map_err(failed(draft.path()))?;
            draft.filled(&png)?.publish()?;
        }
        if let Some((draft, film)) = self.film {
            film.finish(|| last_image(Look::Film))
                .and_then(|mut writer| writer.flush())
                .map_err(failed(draft.path()))?;
            draft.publish()?;
        }
        if let Some((draft, writer)) = self.audio {
            writer.finalize().map_err(failed(draft.path()))?;
            draft.publish()?;
        }
        if let Some((draft, mut writer)) = self.punch {
            writer.flush().map_err(failed(draft.path()))?;
            draft.publish()?;
        }
        Ok(())
    }
}

/// Writes the tube as it looks now.
pub fn save_screenshot(phosphor: &Phosphor, path: &Path) -> Result<()> {
    save_image(&Screen::Tube(phosphor.clone()).image(Look::Screenshot), path)
}

/// As a PNG.
pub fn save_image(image: &Image, path: &Path) -> Result<()> {
    files::write(path, image.to_png().map_err(failed(path))?)
}
