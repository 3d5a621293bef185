//! Chooses the instruction set, once a process.

#[cfg(target_arch = "x86_64")]
use super::avx2::Avx2;
use crate::modulus::Modulus;
use std::sync::OnceLock;

/// An instruction set that this CPU has.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Cpu {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
}

impl Cpu {
    /// The fastest instruction set here, or the one that `RANGEFOLD_SIMD` names if the CPU has it.
    pub(crate) fn detect() -> Self {
        static CHOSEN: OnceLock<Cpu> = OnceLock::new();
        #[cfg(test)]
        if let Some(cpu) = UNDER_TEST.get() {
            return cpu;
        }
        *CHOSEN.get_or_init(|| {
            #[cfg(not(rangefold_plain))]
            let wanted = std::env::var("RANGEFOLD_SIMD").unwrap_or_default();
            #[cfg(rangefold_plain)]
            let wanted = "portable";
            let mut chosen = Self::Portable;
            for (name, cpu) in Self::available() {
                chosen = cpu;
                if name == wanted {
                    break;
                }
            }
            chosen
        })
    }

    /// The fastest instruction set whose lanes can work with `modulus`.
    pub(crate) fn for_modulus(modulus: &Modulus) -> Self {
        if modulus.is_narrow() {
            Self::detect()
        } else {
            Self::Portable
        }
    }

    /// Slowest first.
    fn available() -> impl Iterator<Item = (&'static str, Self)> {
        let all = [
            Some(("portable", Self::Portable)),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(|isa| ("avx2", Self::Avx2(isa))),
        ];
        all.into_iter().flatten()
    }

    /// Runs `test` once for each instruction set here, with `detect` choosing that one.
    #[cfg(test)]
    pub(crate) fn test_each(mut test: impl FnMut()) {
        for (name, cpu) in Self::available() {
            println!("on {name}");
            UNDER_TEST.set(Some(cpu));
            test();
        }
        UNDER_TEST.set(None);
    }
}

#[cfg(test)]
thread_local!(static UNDER_TEST: std::cell::Cell<Option<Cpu>> = const { std::cell::Cell::new(None) });

/// Evaluates `$body` with `$isa` bound to the instruction set of `$cpu`.
macro_rules! with_isa {
    ($cpu:expr, |$isa:ident| $body:expr) => {
        match $cpu {
            $crate::simd::Cpu::Portable => {
                let $isa = $crate::simd::Portable;
                $body
            }
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Cpu::Avx2($isa) => $body,
        }
    };
}
pub(crate) use with_isa;

/// As `with_isa`, with `$body` compiled for that instruction set.
macro_rules! dispatch {
    ($cpu:expr, |$isa:ident| $body:expr) => {
        $crate::simd::with_isa!($cpu, |$isa| $crate::simd::Isa::enable(
            $isa,
            #[inline(always)]
            move || $body,
        ))
    };
}
pub(crate) use dispatch;
