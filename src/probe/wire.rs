//! The model's side of each API: what a request says, and how to answer it.

use serde_json::{Value, json};

use crate::agents::recipe::{Api, MOCK, Recipe};

const FAREWELL: &str = "Done.";

pub struct Call {
    pub id: String,
    pub tool: &'static str,
    pub input: Value,
}

/// Whether `url` is where the API takes a prompt, as opposed to counting tokens or listing models.
pub fn is_prompt(api: Api, url: &str) -> bool {
    let path = url.split('?').next().unwrap_or_default();
    path.ends_with(match api {
        Api::AnthropicMessages => "/messages",
        Api::OpenAiChat => "/chat/completions",
        Api::OpenAiResponses => "/responses",
        Api::Gemini => ":streamGenerateContent",
    })
}

/// All the text in a request of the conversation itself. A side request, as for a title, offers no read tool.
pub fn conversation_text(recipe: &Recipe, request: &Value) -> Option<String> {
    let offers_tool = || strings(&request["tools"]).contains(&recipe.read_tool);
    let (fields, is_main): (&[&str], _) = match recipe.api {
        Api::AnthropicMessages => (&["system", "messages"], offers_tool()),
        Api::OpenAiChat => (&["messages"], offers_tool()),
        Api::OpenAiResponses => (&["instructions", "input"], true),
        Api::Gemini => (&["systemInstruction", "contents"], offers_tool()),
    };
    is_main.then(|| {
        fields
            .iter()
            .flat_map(|field| strings(&request[field]))
            .collect::<Vec<_>>()
            .join("\n")
    })
}

fn strings(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter().flat_map(strings).collect(),
        Value::Object(fields) => fields.values().flat_map(strings).collect(),
        _ => Vec::new(),
    }
}

/// Server-sent events that make `call`, or else end the turn.
pub fn answer(api: Api, call: Option<&Call>) -> String {
    let events = match api {
        Api::AnthropicMessages => anthropic(call),
        Api::OpenAiChat => chat(call),
        Api::OpenAiResponses => responses(call),
        Api::Gemini => gemini(call),
    };
    let frame = |event: &Value| match event["type"].as_str() {
        Some(name) => format!("event: {name}\ndata: {event}\n\n"),
        None => format!("data: {event}\n\n"),
    };
    events
        .iter()
        .map(frame)
        .chain(matches!(api, Api::OpenAiChat).then(|| "data: [DONE]\n\n".to_owned()))
        .collect()
}

/// Agents merge messages that share an ID.
fn message_id(call: Option<&Call>) -> String {
    format!("msg_{}", call.map_or("last", |call| &call.id))
}

fn anthropic(call: Option<&Call>) -> Vec<Value> {
    let (block, delta, reason) = match call {
        Some(call) => (
            json!({"type": "tool_use", "id": call.id, "name": call.tool, "input": {}}),
            json!({"type": "input_json_delta", "partial_json": call.input.to_string()}),
            "tool_use",
        ),
        None => (
            json!({"type": "text", "text": ""}),
            json!({"type": "text_delta", "text": FAREWELL}),
            "end_turn",
        ),
    };
    let usage = json!({"input_tokens": 1, "output_tokens": 1});
    let message = json!({
        "id": message_id(call), "type": "message", "role": "assistant", "model": MOCK, "content": [], "usage": usage,
    });
    vec![
        json!({"type": "message_start", "message": message}),
        json!({"type": "content_block_start", "index": 0, "content_block": block}),
        json!({"type": "content_block_delta", "index": 0, "delta": delta}),
        json!({"type": "content_block_stop", "index": 0}),
        json!({"type": "message_delta", "delta": {"stop_reason": reason}, "usage": usage}),
        json!({"type": "message_stop"}),
    ]
}

fn chat(call: Option<&Call>) -> Vec<Value> {
    let (delta, reason) = match call {
        Some(call) => {
            let function = json!({"name": call.tool, "arguments": call.input.to_string()});
            let calls =
                json!([{"index": 0, "id": call.id, "type": "function", "function": function}]);
            (
                json!({"role": "assistant", "tool_calls": calls}),
                "tool_calls",
            )
        }
        None => (json!({"role": "assistant", "content": FAREWELL}), "stop"),
    };
    let id = message_id(call);
    let chunk = |choice| json!({"id": id, "object": "chat.completion.chunk", "created": 0, "model": MOCK, "choices": [choice]});
    vec![
        chunk(json!({"index": 0, "delta": delta})),
        chunk(json!({"index": 0, "delta": {}, "finish_reason": reason})),
    ]
}

fn responses(call: Option<&Call>) -> Vec<Value> {
    let item = match call {
        Some(Call { id, tool, input }) => {
            json!({"type": "function_call", "call_id": id, "name": tool, "arguments": input.to_string()})
        }
        None => {
            json!({"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": FAREWELL}]})
        }
    };
    vec![
        json!({"type": "response.output_item.done", "item": item}),
        json!({"type": "response.completed", "response": {"id": message_id(call)}}),
    ]
}

fn gemini(call: Option<&Call>) -> Vec<Value> {
    let part = match call {
        Some(call) => json!({"functionCall": {"name": call.tool, "args": call.input}}),
        None => json!({"text": FAREWELL}),
    };
    vec![
        json!({"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}),
    ]
}
