//! Gemini CLI's skills.
