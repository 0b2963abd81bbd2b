//! A desk whose host keeps what it is sent.

use std::sync::{Arc, Mutex};

use grundy_wasm::{Desk, Host, Progress};
use serde_json::{Value, json};

#[derive(Default)]
pub struct Sent {
    /// `None` for a value that was skipped.
    pub values: Vec<Option<u32>>,
    pub bytes: Vec<u8>,
    clock: f64,
}

#[derive(Clone, Default)]
struct Recorder(Arc<Mutex<Sent>>);

impl Host for Recorder {
    fn progress(&self, _: &Progress) {}

    fn warning(&self, _: &str) {}

    fn values(&self, offset: u32, values: &[u32]) {
        let sent = &mut self.0.lock().unwrap().values;
        assert!(offset as usize >= sent.len(), "values come in order");
        sent.resize(offset as usize, None);
        sent.extend(values.iter().copied().map(Some));
    }

    fn bytes(&self, bytes: &[u8]) {
        self.0.lock().unwrap().bytes.extend(bytes);
    }

    /// A clock that slows down, so that a plot takes both quick steps and slow ones.
    fn now(&self) -> f64 {
        let clock = &mut self.0.lock().unwrap().clock;
        *clock = *clock * 1.5 % 1e9 + 1.0;
        *clock
    }
}

pub struct Asker {
    desk: Desk<Recorder>,
    recorder: Recorder,
}

impl Asker {
    pub fn new() -> Self {
        let recorder = Recorder::default();
        let desk = Desk::new(recorder.clone());
        Self { desk, recorder }
    }

    /// The reply to `question`, which may be just its kind, about the rest of a request.
    pub fn reply(&mut self, question: impl Into<Value>, about: &Value) -> Value {
        let mut request = about.clone();
        request["question"] = match question.into() {
            Value::String(kind) => json!({ "kind": kind }),
            question => question,
        };
        serde_json::from_str(&self.desk.ask(&request.to_string())).unwrap()
    }

    pub fn answer(&mut self, question: impl Into<Value>, about: &Value) -> Value {
        let mut reply = self.reply(question, about);
        assert!(reply.get("answer").is_some(), "{about}: {reply}");
        reply["answer"].take()
    }

    pub fn failure(&mut self, question: impl Into<Value>, about: &Value) -> Value {
        let mut reply = self.reply(question, about);
        assert!(reply.get("failure").is_some(), "{about}: {reply}");
        reply["failure"].take()
    }

    /// What the host has been sent since this was last called.
    pub fn sent(&self) -> Sent {
        std::mem::take(&mut self.recorder.0.lock().unwrap())
    }
}

/// The setting of each built-in game and each example.
pub fn every_game() -> Vec<Value> {
    let mut settings: Vec<Value> = grundy::Game::built_in()
        .map(|name| json!({ "game": name }))
        .collect();
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples");
    let mut paths: Vec<_> = std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "toml"));
    paths.sort();
    for path in paths {
        settings.push(json!({ "rules": std::fs::read_to_string(path).unwrap() }));
    }
    settings
}

/// The library's own reading of `setting`.
pub fn game_of(setting: &Value) -> grundy::Game {
    let mut game = match setting["rules"].as_str() {
        Some(rules) => grundy::Game::from_rules(rules).unwrap(),
        None => grundy::Game::new(setting["game"].as_str().unwrap()).unwrap(),
    };
    if setting["ring"] == true {
        game = game.ring().unwrap();
    }
    if setting["misere"] == true {
        game.misere()
    } else {
        game
    }
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}
