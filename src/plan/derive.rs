//! Runs an agent's simulation, and derives each file's fate from what it sends.
//!
//! After the launch, a read is tried in the start folder and in each folder that holds one of the agent's names.
//! Each trial goes on from the one in the nearest folder above, so it sends only what its own folder adds.

use std::path::{Path, PathBuf};

use super::choice::Choice;
use super::items::Items;
use super::landmarks::Landmarks;
use super::plan::{Plan, StepError};
use super::{libraries, near_misses, unreached};
use crate::agents::conversation::{Conversation, Piece, Read, Reason, Start, Step, Turn, When};
use crate::agents::{self, Agent};
use crate::scan::{View, paths};

struct Deriver<'a> {
    start: Start<'a>,
    plan: Plan,
    /// Why the agent sends nothing at all.
    stop: Option<Reason>,
}

/// A conversation after a trial read in `folder`.
struct Trial<'a, 'f> {
    folder: &'f Path,
    conversation: Box<dyn Conversation<'a> + 'a>,
}

/// `steps` are those that the user asks for.
pub fn derive(view: &View, landmarks: &Landmarks, choice: Choice, steps: &[Step]) -> Plan {
    let agent = choice.agent;
    let start = Start::of(view, choice.version);
    let mut launch = Turn::default();
    let conversation = (agent.launch)(start, &mut launch);
    let names = std::mem::take(&mut launch.names);
    let folders = landmarks.folders_for(view, agent, &names);
    let mut deriver = Deriver {
        start,
        stop: launch.stop.take(),
        plan: Plan {
            agent,
            version: choice.version,
            launch: Vec::new(),
            steps: Vec::new(),
            failed_step: None,
            items: Items::default(),
            settings: Vec::new(),
        },
    };
    deriver.plan.launch = deriver.absorb(launch, &When::Launch);

    if !deriver.plan.triggers().is_empty() {
        deriver.try_reads(conversation.fork(), &folders);
    }
    if agent.cuts_by_start_folder {
        for folder in folders
            .iter()
            .filter(|folder| is_other_start(start, folder))
        {
            deriver.try_launch(folder);
        }
    }
    near_misses::record(view, landmarks, agent, &mut deriver.plan.items);
    unreached::record(view, agent, &folders, &names, &mut deriver.plan.items);

    libraries::record(view, landmarks, agent, &mut deriver.plan.items);

    deriver.plan.failed_step = deriver.take_steps(conversation, steps).err();
    deriver.plan
}

/// Letter case decides only between names that differ in nothing else.
fn subagent_named(asked: &str, known: Vec<String>) -> Result<String, StepError> {
    let exact = known.iter().find(|name| *name == asked);
    match exact.or_else(|| known.iter().find(|name| name.eq_ignore_ascii_case(asked))) {
        Some(name) => Ok(name.clone()),
        None => Err(StepError::NoSuchSubagent {
            asked: asked.to_owned(),
            known,
        }),
    }
}

fn is_other_start(start: Start, folder: &Path) -> bool {
    !paths::within(start.folder, folder) && !agents::is_agent_folder(paths::name(folder))
}

impl<'a> Deriver<'a> {
    fn agent(&self) -> &'static Agent {
        self.plan.agent
    }

    fn take_steps(
        &mut self,
        mut conversation: Box<dyn Conversation<'a> + 'a>,
        steps: &[Step],
    ) -> Result<(), StepError> {
        // The step at which the subagent began that takes the present one.
        let mut opened_at: Option<usize> = None;
        for (number, step) in steps.iter().enumerate() {
            let mut turn = Turn::default();
            match step {
                Step::Read(path) => conversation.read(&Read::of(path), &mut turn),
                Step::Attach(path) => conversation
                    .attach(path, &mut turn)
                    .map_err(|_| StepError::NoAttachments)?,
                Step::Compact => {
                    let opening =
                        opened_at.map_or(&self.plan.launch, |number| &self.plan.steps[number]);
                    conversation
                        .compact(opening, &mut turn)
                        .map_err(|_| StepError::NoCompaction)?;
                }
                Step::Subagent(asked) => {
                    let name = subagent_named(asked, conversation.subagents())?;
                    conversation.start_subagent(&name, &self.plan.launch, &mut turn);
                    opened_at = Some(number);
                }
            }
            if let Some(reason) = &self.stop {
                turn.withhold_all(reason);
            }
            self.plan.steps.push(turn.pieces);
        }
        Ok(())
    }

    /// Returns what the turn sends.
    fn absorb(&mut self, mut turn: Turn, when: &When) -> Vec<Piece> {
        let view = self.start.view;
        if let Some(reason) = &self.stop {
            turn.withhold_all(reason);
        }
        self.take_settings(&mut turn);
        self.plan.items.send(view, &turn.pieces, when);
        for offer in &turn.offers {
            self.plan.items.offer(view, offer);
        }
        for refusal in turn.refusals {
            self.plan.items.take_refusal(view, refusal);
        }
        turn.pieces
    }

    fn take_settings(&mut self, turn: &mut Turn) {
        for settings in turn.settings.drain(..) {
            if self
                .plan
                .settings
                .iter()
                .all(|known| known.path != settings.path)
            {
                self.plan.settings.push(settings);
            }
        }
    }

    /// In `folders`, each is followed by those that lie in it.
    fn try_reads(&mut self, mut first: Box<dyn Conversation<'a> + 'a>, folders: &[PathBuf]) {
        self.try_read(&mut *first, &Read::first_trial(self.start.folder));
        let mut above: Vec<Trial> = Vec::new();
        for folder in folders {
            // What lies in the agent's own folder belongs to the folder above, or is misplaced.
            if paths::within(self.start.folder, folder) || self.agent().is_own_folder(folder) {
                continue;
            }
            while above
                .last()
                .is_some_and(|trial| !paths::within(folder, trial.folder))
            {
                above.pop();
            }
            let mut conversation = above
                .last()
                .map_or(&first, |trial| &trial.conversation)
                .fork();
            self.try_read(&mut *conversation, &Read::later_trial(folder));
            above.push(Trial {
                folder,
                conversation,
            });
        }
    }

    fn try_read(&mut self, conversation: &mut dyn Conversation<'a>, read: &Read) {
        let mut turn = Turn::default();
        conversation.read(read, &mut turn);
        // A file in another agent's folder is meant for that one, so this one's turning it down is no news.
        if read.folder() != self.start.folder && agents::is_agent_folder(paths::name(read.folder()))
        {
            turn.refusals
                .retain(|refusal| paths::parent(&refusal.path) != read.folder());
        }
        self.absorb(turn, &When::Below(read.folder().to_owned()));
    }

    /// What becomes of the files of `folder` for someone who starts the agent there.
    fn try_launch(&mut self, folder: &Path) {
        let view = self.start.view;
        let mut turn = Turn::default();
        (self.agent().launch)(
            Start {
                folder,
                ..self.start
            },
            &mut turn,
        );
        self.take_settings(&mut turn);
        let elsewhere = Reason::OtherStart {
            folder: folder.to_owned(),
            rules: None,
        };
        let items = &mut self.plan.items;
        for piece in turn
            .pieces
            .into_iter()
            .filter(|piece| paths::parent(&piece.path) == folder)
        {
            items.refuse_with(
                view,
                &piece.path,
                elsewhere.clone(),
                piece.cut.map(|cut| *cut),
                None,
            );
        }
        for refusal in turn
            .refusals
            .into_iter()
            .filter(|refusal| paths::parent(&refusal.path) == folder)
        {
            match refusal.reason {
                Reason::Starved { cut, .. } => {
                    items.refuse_with(view, &refusal.path, elsewhere.clone(), Some(cut), None)
                }
                _ => items.take_refusal(view, refusal),
            }
        }
    }
}
