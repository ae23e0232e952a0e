package routers

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
)

// A place is where a value sits in an object.
type place struct {
	// path names a list's item by its "name", or else by its index.
	path []string
	// role is the field's name, or for a list's item the list's name and "[]".
	role string
}

func (p place) field(name string) place {
	return place{append(slices.Clip(p.path), name), name}
}

func (p place) item(index int, item any) place {
	name := nameOf(item)
	if name == "" {
		name = strconv.Itoa(index)
	}
	return place{append(slices.Clip(p.path), name), p.role + "[]"}
}

// itemKeys returns the fields that identify a list's items. A list that has
// none is one value.
func (p place) itemKeys() (keys []string, keyed bool) {
	switch p.role {
	case "containers", "initContainers", "env", "volumes", "imagePullSecrets", "secrets":
		return []string{"name"}, true
	case "volumeMounts":
		return []string{"mountPath"}, true
	case "ports":
		return []string{"port", "containerPort", "protocol"}, true
	case "triggers":
		return []string{"type"}, true
	case "tolerations":
		return []string{"key", "effect"}, true
	case "hostAliases":
		return []string{"ip"}, true
	case "subjects":
		return []string{"kind", "namespace", "name"}, true
	case "userNames", "groupNames":
		return nil, true
	}
	return nil, false
}

// sameItem reports whether two items of the list are versions of one.
func (p place) sameItem(a, b any) bool {
	first, isObject := a.(object)
	second, _ := b.(object)
	if !isObject {
		return equal(a, b)
	}
	// A port's name must be as unique as its number.
	if p.role == "ports" && nameOf(a) != "" && nameOf(a) == nameOf(b) {
		return true
	}
	keys, _ := p.itemKeys()
	return !slices.ContainsFunc(keys, func(key string) bool { return !equal(keyValue(first, key), keyValue(second, key)) })
}

func keyValue(item object, key string) any {
	if key == "protocol" && item[key] == nil {
		return "TCP"
	}
	return item[key]
}

// find returns the list's last version of an item, or -1 and nil. Installers
// have left variables twice, and the last one counts.
func (p place) find(list []any, item any) (int, any) {
	for i, candidate := range slices.Backward(list) {
		if p.sameItem(candidate, item) {
			return i, candidate
		}
	}
	return -1, nil
}

// isSelector is true of maps that are replaced whole: a mix of two selectors
// matches what neither was meant to.
func (p place) isSelector() bool { return p.role == "nodeSelector" || p.role == "selector" }

// isBag is true of maps whose entries have nothing to do with each other, so
// that others' entries stay when the last of ours goes.
func (p place) isBag() bool {
	return slices.Contains([]string{"metadata", "annotations", "labels", "data", "resources", "limits", "requests", "securityContext"}, p.role)
}

func (p place) isProbe() bool { return p.role == "livenessProbe" || p.role == "readinessProbe" }

// absenceIsAValue is true of fields that someone must have taken out of a
// router, and whose return could stop it.
func (p place) absenceIsAValue() bool {
	return p.role == "nodeSelector" || p.role == "hostNetwork" || p.isProbe()
}

// holdsTogether is true of values that only work as a whole, so that a default
// must not fill the gaps in someone's own version.
func (p place) holdsTogether() bool {
	switch p.role {
	case "env[]", "volumes[]", "volumeMounts[]", "ports[]":
		return true
	case "ports":
		return slices.Contains(p.path, "containers")
	}
	return p.isProbe()
}

// excludes reports whether two objects take different alternatives of a
// choice. The server rejects a mix of them.
func (p place) excludes(a, b object) bool {
	first, second := p.alternative(a), p.alternative(b)
	return first != "" && second != "" && first != second
}

func (p place) alternative(o object) string {
	var choices []string
	switch {
	case p.role == "strategy":
		return text(o, "type")
	case p.role == "ports[]" && o["containerPort"] != nil:
		// A port that keeps its name but not its number must not keep its hostPort.
		return fmt.Sprint(o["containerPort"])
	case p.role == "env[]":
		choices = []string{"value", "valueFrom"}
	case p.role == "volumes[]":
		choices = slices.Sorted(maps.Keys(o))
	case p.isProbe():
		choices = []string{"httpGet", "tcpSocket", "exec"}
	}
	for _, choice := range choices {
		if choice != "name" && o[choice] != nil {
			return choice
		}
	}
	return ""
}

func (p place) isQuantity() bool {
	return len(p.path) > 2 && p.path[len(p.path)-3] == "resources"
}
