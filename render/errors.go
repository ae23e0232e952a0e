package render

import "stocktake/inventory"

// TemplateError is a mistake in a template or an overlay, not in the inventory.
type TemplateError struct {
	// Place is the file, with the line and column where they are known.
	Place   string
	Message string
}

func (e *TemplateError) Error() string { return e.Place + ": " + e.Message }

// A neededError says that a template used a value that was trapped.
type neededError struct{ variable }

func (e *neededError) Error() string {
	message := "the output needs " + e.name
	if e.name == "" {
		message += "this value"
	}
	if e.value.Pos.IsValid() {
		message = e.value.Pos.String() + ": " + message
	}
	if e.value.Kind == inventory.Unknown && e.value.Why != nil {
		message += ", but " + e.value.Why.Message
	}
	return message
}
