package masters

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// valueAt follows keys and list indexes. It returns nil where there is nothing.
func valueAt(value any, path ...string) any {
	for _, step := range path {
		switch typed := value.(type) {
		case map[string]any:
			value = typed[step]
		case []any:
			index, err := strconv.Atoi(step)
			if err != nil || index < 0 || index >= len(typed) {
				return nil
			}
			value = typed[index]
		default:
			return nil
		}
	}
	return value
}

func textAt(value any, path ...string) string {
	if value = valueAt(value, path...); value == nil {
		return ""
	}
	return fmt.Sprint(value)
}

func listAt(value any, path ...string) []any {
	list, _ := valueAt(value, path...).([]any)
	return list
}

// sortedTexts spells a list whose order and repeats do not matter.
func sortedTexts(list any) string {
	var texts []string
	for _, item := range listAt(list) {
		texts = append(texts, fmt.Sprint(item))
	}
	slices.Sort(texts)
	return strings.Join(slices.Compact(texts), ", ")
}

// eachText visits every string in a document, with the keys that lead to it.
func eachText(value any, keys []string, visit func(keys []string, text string)) {
	switch typed := value.(type) {
	case map[string]any:
		for key, field := range typed {
			eachText(field, append(slices.Clip(keys), key), visit)
		}
	case []any:
		for _, item := range typed {
			eachText(item, keys, visit)
		}
	case string:
		visit(keys, typed)
	}
}

func isEmpty(value any) bool {
	switch typed := value.(type) {
	case map[string]any:
		return len(typed) == 0
	case []any:
		return len(typed) == 0
	}
	return value == nil || value == ""
}
