//! The host's side of the ABI: safe calls into an [`Entry`], written in any language.

#![allow(unsafe_code)]

use std::ffi::c_void;
use std::io::{Read, Write};
use std::ptr::{self, NonNull};

use crate::abi::{
    self, Bytes, CommandExtension, Entry, HostTable, Image, ProgressExtension, SettingsExtension,
    Sink, Source,
};
use crate::export::Lent;
use crate::{DigitOdds, Error, Frame, Host, Level, Options, Plan, Streams};

/// A plugin whose ABI version has been checked.
#[derive(Clone, Copy)]
pub struct LoadedPlugin(&'static Entry);

impl LoadedPlugin {
    /// Checks the version at the head of `entry`.
    ///
    /// # Safety
    /// `entry` must start with an ABI version, keep to the ABI of that version, and stay loaded
    /// for the rest of the process.
    pub unsafe fn new(entry: *const Entry) -> Result<Self, Error> {
        // SAFETY: every version starts with this field; the rest is read only when it matches.
        unsafe {
            match entry.cast::<u32>().read() {
                abi::VERSION => Ok(Self(&*entry)),
                other => Err(format!(
                    "it is built for plugin ABI {other} and this puzzled has ABI {}; rebuild it",
                    abi::VERSION
                )
                .into()),
            }
        }
    }

    /// Starts a play, which ends when the value is dropped.
    pub fn begin(self, options: &Options) -> Result<Play, Error> {
        let options = serde_json::to_vec(options)?;
        // SAFETY: `new` vouches for the entry, and the options outlive the call.
        let (state, error) =
            collect(|error| unsafe { (self.0.begin)(Bytes::new(&options), error) });
        Ok(Play { entry: self.0, state: NonNull::new(state).ok_or(error)? })
    }

    /// Runs the plugin's command line and returns its exit status, or `None` when it has none.
    pub fn command(
        self,
        arguments: &[String],
        mut streams: Streams<'_>,
        host: &dyn Host,
    ) -> Option<u8> {
        let arguments: Vec<Bytes> =
            arguments.iter().map(|text| Bytes::new(text.as_bytes())).collect();
        let input = Source { context: ptr::from_mut(&mut streams.input).cast(), read };
        let (output, errors) = (sink(&mut streams.output), sink(&mut streams.errors));
        // SAFETY: this name's table is a `CommandExtension`, and all that is lent outlives the call.
        unsafe {
            let extension = (self.0.extension)(Bytes::new(abi::COMMAND_EXTENSION.as_bytes()));
            let run = extension.cast::<CommandExtension>().as_ref()?.run;
            Some(run(arguments.as_ptr(), arguments.len(), input, output, errors, &table(&host)))
        }
    }
}

/// A plugin's state for one play.
pub struct Play {
    entry: &'static Entry,
    state: NonNull<c_void>,
}

impl Play {
    /// See [`crate::Plugin::detect`].
    pub fn detect(&mut self, frame: Frame<'_>, host: &dyn Host) -> Result<f32, Error> {
        // SAFETY: the state came from `begin`, and all that is lent outlives the call.
        let (confidence, error) = collect(|error| unsafe {
            (self.entry.detect)(self.state.as_ptr(), Image::new(frame), &table(&host), error)
        });
        if confidence >= 0.0 { Ok(confidence.min(1.0)) } else { Err(error.into()) }
    }

    /// See [`crate::Plugin::plan`].
    pub fn plan(&mut self, frame: Frame<'_>, host: &dyn Host) -> Result<Plan, Error> {
        // SAFETY: as in `detect`.
        let (planned, reply) = collect(|reply| unsafe {
            (self.entry.plan)(self.state.as_ptr(), Image::new(frame), &table(&host), reply)
        });
        if !planned {
            return Err(reply.into());
        }
        serde_json::from_str(&reply)
            .map_err(|error| format!("its reply is not a plan: {error}").into())
    }

    /// See [`crate::Plugin::sent`].
    pub fn sent(&mut self, count: usize) {
        // SAFETY: this name's table is a `ProgressExtension`, and the state came from `begin`.
        unsafe {
            let table = (self.entry.extension)(Bytes::new(abi::PROGRESS_EXTENSION.as_bytes()));
            if let Some(table) = table.cast::<ProgressExtension>().as_ref() {
                (table.sent)(self.state.as_ptr(), count);
            }
        }
    }
}

impl Drop for Play {
    fn drop(&mut self) {
        // SAFETY: the state came from `begin` and is not used again.
        unsafe { (self.entry.end)(self.state.as_ptr()) }
    }
}

/// Lends `call` a sink, and returns what it wrote beside its result.
pub(crate) fn collect<T>(call: impl FnOnce(Sink) -> T) -> (T, String) {
    let mut bytes = Vec::new();
    let result = call(sink(&mut (&mut bytes as &mut dyn Write)));
    (result, String::from_utf8_lossy(&bytes).into_owned())
}

fn sink(writer: &mut &mut dyn Write) -> Sink {
    unsafe extern "C" fn write(context: *mut c_void, bytes: Bytes) -> bool {
        // SAFETY: `sink` made the context from this type, and the bytes are lent for this call.
        let (writer, bytes) = unsafe { (&mut *context.cast::<&mut dyn Write>(), bytes.get()) };
        writer.write_all(bytes).and_then(|()| writer.flush()).is_ok()
    }
    Sink { context: ptr::from_mut(writer).cast(), write }
}

unsafe extern "C" fn read(context: *mut c_void, buffer: *mut u8, len: usize) -> isize {
    if len == 0 {
        return 0;
    }
    // SAFETY: `command` made the context from this type. The buffer holds `len` bytes, which
    // are zeroed because C may not have initialised them.
    let (reader, buffer) = unsafe {
        buffer.write_bytes(0, len);
        (&mut *context.cast::<&mut dyn Read>(), std::slice::from_raw_parts_mut(buffer, len))
    };
    reader.read(buffer).map_or(-1, |count| count as isize)
}

fn table(host: &&dyn Host) -> HostTable {
    let context = ptr::from_ref(host).cast_mut().cast();
    HostTable { context, read_digits, log, cache_dir, out_of_time, extension }
}

/// # Safety
/// `context` must come from [`table`], during the call that it was made for.
unsafe fn host<'a>(context: *mut c_void) -> &'a dyn Host {
    // SAFETY: passed on to the caller.
    unsafe { *context.cast::<&dyn Host>() }
}

unsafe extern "C" fn read_digits(
    context: *mut c_void,
    cells: *const Image,
    count: usize,
    odds: *mut DigitOdds,
    error: Sink,
) -> bool {
    // SAFETY: the plugin passes back our context, and lends `count` images for this call.
    let (host, cells): (_, Option<Vec<Frame<'_>>>) = unsafe {
        (host(context), abi::slice(cells, count).iter().map(|cell| cell.get()).collect())
    };
    let cells = cells.ok_or_else(|| Error::from("a cell is smaller than its stated size"));
    match cells.and_then(|cells| host.read_digits(&cells)) {
        Ok(rows) => {
            for (index, row) in rows.into_iter().take(count).enumerate() {
                // SAFETY: the plugin lends room for `count` rows.
                unsafe { odds.add(index).write(row) };
            }
            true
        }
        Err(cause) => {
            let _ = write!(Lent(error), "{cause}");
            false
        }
    }
}

unsafe extern "C" fn log(context: *mut c_void, level: u32, message: Bytes) {
    let known = [Level::Warn, Level::Info].into_iter().find(|known| *known as u32 == level);
    // SAFETY: the plugin passes back our context, and lends the message for this call.
    unsafe {
        host(context).log(known.unwrap_or(Level::Debug), &String::from_utf8_lossy(message.get()))
    }
}

unsafe extern "C" fn cache_dir(context: *mut c_void, path: Sink) -> bool {
    // SAFETY: the plugin passes back our context.
    let folder = unsafe { host(context) }.cache_dir();
    let text = folder.as_deref().and_then(|folder| folder.to_str());
    text.is_some_and(|text| Lent(path).write_all(text.as_bytes()).is_ok())
}

unsafe extern "C" fn out_of_time(context: *mut c_void) -> bool {
    // SAFETY: the plugin passes back our context.
    unsafe { host(context) }.out_of_time()
}

unsafe extern "C" fn extension(_context: *mut c_void, name: Bytes) -> *const c_void {
    // SAFETY: the plugin lends the name for this call.
    match str::from_utf8(unsafe { name.get() }) {
        Ok(abi::SETTINGS_EXTENSION) => {
            ptr::from_ref(const { &SettingsExtension { settings } }).cast()
        }
        _ => ptr::null(),
    }
}

unsafe extern "C" fn settings(context: *mut c_void, settings: Sink) {
    // SAFETY: the plugin passes back our context.
    let _ = serde_json::to_writer(Lent(settings), &unsafe { host(context) }.settings());
}
