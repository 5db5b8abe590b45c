//! The model's side of each API: what a request says, and how to answer it.

use serde_json::{Value, json};

use crate::agents::recipe::{Api, MOCK};

const FAREWELL: &str = "Done.";
/// Cline lists its skills in the description of a tool, and Copilot its subagents.
const LISTING_TOOLS: [&str; 2] = ["skills", "task"];

/// The model's wish to use a tool.
pub(super) struct Call {
    pub(super) id: String,
    pub(super) tool: &'static str,
    pub(super) input: Value,
}

/// Whether `url` is where the API takes a prompt, as opposed to counting tokens or listing models.
pub(super) fn is_prompt(api: Api, url: &str) -> bool {
    let path = url.split('?').next().unwrap_or_default();
    path.ends_with(match api {
        Api::AnthropicMessages => "/messages",
        Api::OpenAiChat => "/chat/completions",
        Api::OpenAiResponses => "/responses",
        Api::Gemini => ":streamGenerateContent",
    })
}

/// All the text in a request of the conversation itself. A side request, as for a title, offers no read tool.
pub(super) fn conversation_text(api: Api, read_tool: &str, request: &Value) -> Option<String> {
    let offers_tool = strings(&request["tools"]).contains(&read_tool);
    if !offers_tool && !matches!(api, Api::OpenAiResponses) {
        return None;
    }
    let fields: &[&str] = match api {
        Api::AnthropicMessages => &["system", "messages"],
        Api::OpenAiChat => &["messages"],
        Api::OpenAiResponses => &["instructions", "input"],
        Api::Gemini => &["systemInstruction", "contents"],
    };
    let mut texts = Vec::new();
    for tool in request["tools"].as_array().into_iter().flatten() {
        if LISTING_TOOLS
            .iter()
            .any(|name| tool["function"]["name"] == *name)
        {
            texts.extend(tool["function"]["description"].as_str());
        }
    }
    texts.extend(fields.iter().flat_map(|field| strings(&request[field])));
    Some(texts.join("\n"))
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
pub(super) fn answer(api: Api, call: Option<&Call>) -> String {
    let events = match api {
        Api::AnthropicMessages => anthropic(call),
        Api::OpenAiChat => chat(call),
        Api::OpenAiResponses => responses(call),
        Api::Gemini => gemini(call),
    };
    let mut stream: String = events.iter().map(frame).collect();
    if matches!(api, Api::OpenAiChat) {
        stream.push_str("data: [DONE]\n\n");
    }
    stream
}

fn frame(event: &Value) -> String {
    match event["type"].as_str() {
        Some(name) => format!("event: {name}\ndata: {event}\n\n"),
        None => format!("data: {event}\n\n"),
    }
}

/// Agents merge messages that share an ID.
fn message_id(call: Option<&Call>) -> String {
    format!("msg_{}", call.map_or("last", |call| &call.id))
}

fn anthropic(call: Option<&Call>) -> Vec<Value> {
    let block = match call {
        Some(call) => json!({"type": "tool_use", "id": call.id, "name": call.tool, "input": {}}),
        None => json!({"type": "text", "text": ""}),
    };
    let delta = match call {
        Some(call) => json!({"type": "input_json_delta", "partial_json": call.input.to_string()}),
        None => json!({"type": "text_delta", "text": FAREWELL}),
    };
    let reason = call.map_or("end_turn", |_| "tool_use");
    let usage = json!({"input_tokens": 1, "output_tokens": 1});
    let message = json!({
        "id": message_id(call),
        "type": "message",
        "role": "assistant",
        "model": MOCK,
        "content": [],
        "usage": usage,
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
    let delta = match call {
        Some(call) => json!({
            "role": "assistant",
            "tool_calls": [{
                "index": 0,
                "id": call.id,
                "type": "function",
                "function": {"name": call.tool, "arguments": call.input.to_string()},
            }],
        }),
        None => json!({"role": "assistant", "content": FAREWELL}),
    };
    let reason = call.map_or("stop", |_| "tool_calls");
    let ending = json!({"index": 0, "delta": {}, "finish_reason": reason});
    vec![
        chat_chunk(call, &json!({"index": 0, "delta": delta})),
        chat_chunk(call, &ending),
    ]
}

fn chat_chunk(call: Option<&Call>, choice: &Value) -> Value {
    json!({
        "id": message_id(call),
        "object": "chat.completion.chunk",
        "created": 0,
        "model": MOCK,
        "choices": [choice],
    })
}

fn responses(call: Option<&Call>) -> Vec<Value> {
    let item = match call {
        Some(call) => json!({
            "type": "function_call",
            "call_id": call.id,
            "name": call.tool,
            "arguments": call.input.to_string(),
        }),
        None => json!({
            "type": "message",
            "role": "assistant",
            "content": [{"type": "output_text", "text": FAREWELL}],
        }),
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
    let content = json!({"role": "model", "parts": [part]});
    vec![json!({"candidates": [{"content": content, "finishReason": "STOP"}]})]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counting_tokens_is_no_prompt() {
        let api = Api::AnthropicMessages;
        assert!(is_prompt(api, "/v1/messages?beta=true"));
        assert!(!is_prompt(api, "/v1/messages/count_tokens"));
    }

    #[test]
    fn a_request_without_the_read_tool_is_a_side_request() {
        let request = json!({"tools": [{"name": "view"}], "messages": [{"content": "Hi"}]});
        let text = conversation_text(Api::OpenAiChat, "view", &request);
        assert_eq!(text.as_deref(), Some("Hi"));
        assert_eq!(conversation_text(Api::OpenAiChat, "read", &request), None);
    }
}
