package validate

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"stocktake/internal/edit"
	"stocktake/inventory"
)

// A routerPod is what the checks need to know of a router after its edits.
type routerPod struct {
	// known is false if an edit cannot be followed, and so may change anything.
	known bool
	// env holds the values that edits give to environment variables.
	env map[string]*inventory.Value
	// selector and replicas are set if an edit changes them.
	selector, replicas *inventory.Value
	hostNetwork        bool
	// failures are the edits that cannot be made on any router.
	failures []failedEdit
}

type failedEdit struct {
	at  *inventory.Value
	err error
}

// pod makes a router's edits on an outline of its DeploymentConfig. The outline
// has no items in the lists that the template fills.
func (r *Router) pod() routerPod {
	edits := r.Settings["edits"]
	pod := routerPod{known: edits.Is(inventory.List), env: map[string]*inventory.Value{}}
	if edits == nil {
		return pod
	}
	selector := map[string]any{}
	for key, value := range r.NodeSelector() {
		selector[key] = value
	}
	container := map[string]any{"name": "router", "env": []any{}, "ports": []any{}, "volumeMounts": []any{}}
	outline := map[string]any{"spec": map[string]any{"triggers": []any{}, "template": map[string]any{"spec": map[string]any{
		"hostNetwork": true, "nodeSelector": selector, "containers": []any{container}, "volumes": []any{},
	}}}}
	for _, written := range edits.Items {
		if written.FirstUnknown() != nil {
			pod.known = false
			continue
		}
		outline = pod.follow(written, outline)
	}
	pod.hostNetwork = dig(outline, "spec", "template", "spec", "hostNetwork") == true
	return pod
}

func (pod *routerPod) follow(written *inventory.Value, outline map[string]any) map[string]any {
	e, err := edit.Read(written)
	if err == nil && entersFilledList(e.Path) {
		pod.known = pod.known && !slices.Contains(e.Path, edit.Step{Key: "env"})
		return outline
	}
	var fields [][]string
	if err == nil {
		e.Current, e.Index = nil, nil
		outline, fields, err = e.Apply(outline)
		// The real document has more to update than the outline.
		if e.Action == edit.Update && errors.Is(err, edit.ErrNoEffect) {
			return outline
		}
	}
	if err != nil {
		pod.failures, pod.known = append(pod.failures, failedEdit{written, err}), false
	}
	for _, field := range fields {
		pod.noteChange(strings.Join(field, " "), written.Get("value"), outline)
	}
	return outline
}

func (pod *routerPod) noteChange(field string, value *inventory.Value, outline map[string]any) {
	const spec = "spec template spec "
	const env = spec + "containers router env"
	switch {
	case field == "spec replicas":
		pod.replicas = value
	case strings.HasPrefix(field, spec+"nodeSelector"):
		pod.selector = &inventory.Value{Kind: inventory.Dict, Pos: value.Pos}
		selector, _ := dig(outline, "spec", "template", "spec", "nodeSelector").(map[string]any)
		for key, wanted := range selector {
			text, _ := wanted.(string)
			pod.selector.Entries = append(pod.selector.Entries, inventory.Entry{Key: key, Value: stringAt(text, value.Pos)})
		}
	case strings.HasPrefix(field, env):
		for _, entry := range append(slices.Clip(value.Items), value) {
			if name := entry.Get("name"); name.Is(inventory.String) {
				pod.env[name.Text] = entry.Get("value")
				pod.known = pod.known && (entry.Get("valueFrom") == nil || !strings.HasSuffix(name.Text, "_PORT"))
			}
		}
	case strings.HasPrefix(env, field):
		pod.known = false
	}
}

// entersFilledList reports whether a path picks an item that the outline lacks.
func entersFilledList(path edit.Path) bool {
	for i, step := range path[1:] {
		if step.Key == "" && slices.Contains([]string{"env", "ports", "volumeMounts", "volumes", "triggers"}, path[i].Key) {
			return true
		}
	}
	return false
}

func dig(data any, keys ...string) any {
	for _, key := range keys {
		dict, _ := data.(map[string]any)
		data = dict[key]
	}
	return data
}

// Ports lists the container's ports in the order of the ports setting.
func (r *Router) Ports() []int {
	var ports []int
	for _, pair := range r.portPairs() {
		ports = append(ports, pair.container)
	}
	return ports
}

type portPair struct {
	host, container int
	pos             inventory.Position
}

func (r *Router) portPairs() []portPair {
	setting := r.Settings["ports"]
	if setting == nil {
		return nil
	}
	var pairs []portPair
	for _, item := range append(slices.Clip(setting.Items), setting) {
		for _, text := range strings.FieldsFunc(item.Text, func(r rune) bool { return r == ',' }) {
			host, _ := strconv.Atoi(strings.Split(text, ":")[0])
			container, _ := strconv.Atoi(text[strings.IndexByte(text, ':')+1:])
			pairs = append(pairs, portPair{host, container, item.Pos})
		}
	}
	return pairs
}
