//! The unruly plugin's one fault that C cannot have.

use puzzled_sdk::{Error, Frame, Host, Options, Plan, Plugin};

struct Panicking;

impl Plugin for Panicking {
    fn begin(_: &Options) -> Result<Self, Error> {
        Ok(Self)
    }

    fn detect(&mut self, _: Frame<'_>, _: &dyn Host) -> Result<f32, Error> {
        Ok(1.0)
    }

    fn plan(&mut self, _: Frame<'_>, _: &dyn Host) -> Result<Plan, Error> {
        panic!("on purpose")
    }
}

puzzled_sdk::export_plugin!("unruly", Panicking);
