//! beamrace's generators.
