package jinja

import (
	"slices"
	"strings"
)

// An outliner collects the Outline of a template.
type outliner struct {
	Outline
	// seen keeps the middle of a < b < c, which two nodes share, from counting twice.
	seen map[*node]bool
	// path has the nodes from the root to the one that is being walked.
	path []*node
}

func (w *outliner) walkAll(nodes []*node, at place) {
	for _, n := range nodes {
		w.walk(n, at)
	}
}

func (w *outliner) walk(n *node, at place) {
	if w.seen[n] {
		return
	}
	w.seen[n], w.path = true, append(w.path, n)
	if n.op >= opBlock {
		w.statement(n, at)
	} else {
		w.expression(n, at)
	}
	w.path = w.path[:len(w.path)-1]
}

func (w *outliner) expression(n *node, at place) {
	strict := at.operand()
	switch n.op {
	case opLiteral:
		w.quoted(n, at)
	case opName, opAttribute, opItem:
		w.access(n, nil, at)
	case opFilter, opTest:
		w.plugin(n, at)
	case opCall:
		w.lookup(n, at)
		w.walkAll(n.parts, strict)
	case opMethod:
		if n.name == "get" && len(n.parts) > 1 && n.parts[0].holdsVariables() {
			at.guarded = true
			w.access(n.parts[0], []*node{n.parts[1]}, at)
		}
		w.walkAll(n.parts, strict)
	case opUnary:
		strict.truth = n.name == "not"
		w.walk(n.parts[0], strict)
	case opChoice:
		w.walk(n.parts[0], at.tested())
		w.walk(n.parts[1], at.branch(n.parts[0], true))
		w.walk(n.parts[2], at.branch(n.parts[0], false))
	case opBinary:
		if n.name != "and" && n.name != "or" {
			w.walkAll(n.parts, strict)
			break
		}
		strict.truth = at.truth || n.name == "and" // Outside a condition, `a or b` picks a value.
		w.walk(n.parts[0], strict)
		w.walk(n.parts[1], at.branch(n.parts[0], n.name == "and"))
	case opList, opTuple, opDict: // An undefined item fails only where it is used, and select('defined') drops it.
		strict.guarded = at.guarded
		w.walkAll(n.parts, strict)
	default:
		w.walkAll(n.parts, strict)
	}
}

func (w *outliner) statement(n *node, at place) {
	at = at.operand()
	switch n.op {
	case opIf:
		w.walk(n.parts[0], at.tested())
		then, otherwise := at.branch(n.parts[0], true).inner(), at.branch(n.parts[0], false).inner()
		w.walk(n.parts[1], then)
		w.walk(n.parts[2], otherwise)
		for _, branch := range []place{then, otherwise} {
			for name := range branch.locals.always {
				at.locals.set(name, then.locals.always[name] && otherwise.locals.always[name])
			}
		}
	case opFor:
		w.walk(n.parts[1], at)
		body := at.branch(n.parts[1], true).inner("loop")
		w.target(n.parts[0], body)
		w.walk(n.parts[2], body.tested())
		w.walk(n.parts[3], body.branch(n.parts[2], true))
		w.walk(n.parts[4], at.branch(nil, true).inner())
	case opSet: // Setting a name to something undefined fails only where that name is used.
		value := at
		value.conditional = at.conditional || n.parts[1].root() != nil
		w.walk(n.parts[1], value)
		w.target(n.parts[0], at)
	case opWith:
		w.walkAll(n.parts, at.inner())
	case opMacro:
		at.locals.set(n.name, true)
		body := at.branch(nil, true).inner("varargs", "kwargs", "caller")
		for _, parameter := range n.parts[0].parts {
			w.walkAll(parameter.parts, body)
			body.locals.set(parameter.name, true)
		}
		w.walk(n.parts[1], body)
	case opInclude:
		file, _ := n.parts[0].constant()
		w.Uses = append(w.Uses, Use{Kind: Include, Name: file, Offset: at.shift + n.parts[0].at, Conditional: at.conditional})
		w.walkAll(n.parts, at)
	default:
		w.walkAll(n.parts, at)
	}
}

func (w *outliner) target(n *node, at place) {
	switch n.op {
	case opName:
		at.locals.set(n.name, true)
		w.Locals = append(w.Locals, n.name)
	case opTuple:
		for _, part := range n.parts {
			w.target(part, at)
		}
	default:
		w.walk(n, at)
	}
}

// access notes a name with the keys that follow it. Those that were passed on the way down come innermost first.
func (w *outliner) access(n *node, keys []*node, at place) {
	w.seen[n] = true
	for ; n.op == opAttribute || n.op == opItem; n = n.parts[0] {
		keys = append(keys, n.parts[1])
		w.walk(n.parts[1], at.operand())
	}
	slices.Reverse(keys)
	r, root := w.follow(keys), at
	root.truth = at.truth && len(r.Path) == len(keys) && n.op == opName
	if n.op != opName {
		w.walk(n, root)
		return
	}
	r.Name, r.Offset = n.name, n.at
	w.refer(r, root)
	switch {
	case n.name == "vars" && len(keys) == 0:
		w.ComputesNames = true
	case n.name == "vars":
		w.named(keys[0], w.follow(keys[1:]), at)
	case n.name == "hostvars" && len(keys) > 1:
		ofHost := w.follow(keys[2:])
		if ofHost.OfHost = true; keys[0].op == opName {
			ofHost.HostFrom = keys[0].name
		}
		w.named(keys[1], ofHost, at)
	}
}

func constantKeys(keys []*node) (path []string) {
	for _, key := range keys {
		if key.op != opLiteral || key.value.Problem != nil { // A number may be too large for a key.
			break
		}
		path = append(path, key.value.KeyText())
	}
	return path
}

func (w *outliner) refer(r Reference, at place) {
	always, ever := at.locals.find(r.Name)
	if always {
		return
	}
	r.Offset += at.shift
	r.Guarded, r.Conditional, r.Truth = at.guarded || ever || slices.Contains(at.defined, r.Name), at.conditional, at.truth
	w.References = append(w.References, r)
}

// named notes a variable that a key or a string names. The reference has all but that name and its place.
func (w *outliner) named(n *node, r Reference, at place) {
	name, isConstant := n.constant()
	if at.locals = nil; !isConstant || IsTemplate(name) {
		w.ComputesNames = true
	} else if name != "" {
		r.Name, r.Offset = name, n.at
		w.refer(r, at)
	}
}

// quoted notes what a template inside a string reads. Ansible may evaluate it, as it does in a lookup's terms.
func (w *outliner) quoted(n *node, at place) {
	if n.value.Kind == String && IsTemplate(n.value.Text) {
		at.conditional, at.shift = true, at.shift+n.at
		w.walk(Parse(n.value.Text).body, at.inner())
	}
}

func (w *outliner) lookup(n *node, at place) {
	if n.name != "lookup" && n.name != "query" && n.name != "q" || len(n.parts) == 0 {
		return
	}
	plugin, isConstant := n.parts[0].constant()
	if isConstant {
		w.Uses = append(w.Uses, Use{Kind: Lookup, Name: plugin, Offset: at.shift + n.parts[0].at, Conditional: at.conditional})
	}
	w.ComputesNames = w.ComputesNames || !isConstant || BuiltinName(plugin) == "varnames"
	if BuiltinName(plugin) == "vars" {
		at.guarded = at.guarded || n.keyword("default") != nil || n.keyword("errors") != nil
		for _, term := range n.parts[1:] {
			if term.op != opKeyword {
				w.named(term, Reference{}, at)
			}
		}
	}
}

// plugin walks a filter or a test.
func (w *outliner) plugin(n *node, at place) {
	kind, name := Filter, BuiltinName(n.name)
	if n.op == opTest {
		kind = Test
	}
	w.Uses = append(w.Uses, Use{Kind: kind, Name: n.name, Offset: at.shift + n.at, Conditional: at.conditional})
	input, arguments := at.operand(), at.operand()
	// From 2.19, a default also covers the filters before it.
	input.guarded = at.guarded || n.acceptsUndefined()
	if n.op == opFilter && slices.Contains([]string{"default", "d", "ternary"}, name) { // The result may be one of them.
		arguments = at.branch(nil, true)
		if input.truth = at.truth || name == "ternary"; name == "ternary" {
			arguments.defined = slices.Concat(at.defined, n.parts[0].guards(true), n.parts[0].guards(false))
		}
	}
	w.walk(n.parts[0], input)
	if n.op == opFilter {
		w.applied(n, name, at.operand())
	}
	w.walkAll(n.parts[1:], arguments)
}

// applied notes the filters, tests and hosts' variables that a filter's arguments name.
func (w *outliner) applied(n *node, name string, at place) {
	args := n.parts[1:]
	use := func(kind UseKind, position int) (name string) {
		if position < len(args) {
			if name, _ = args[position].constant(); name != "" {
				w.Uses = append(w.Uses, Use{Kind: kind, Name: name, Offset: at.shift + args[position].at, Conditional: true})
			}
		}
		return name
	}
	// Each host may be one of none, or be dropped later on.
	at.guarded, at.conditional = true, true
	key := n.keyword("attribute")
	switch name {
	case "select", "reject":
		use(Test, 0)
	case "selectattr", "rejectattr":
		if use(Test, 1); len(args) > 0 {
			key = args[0]
		}
	case "map":
		if BuiltinName(use(Filter, 0)) == "extract" {
			name, args = "extract", args[1:]
		}
	}
	if name == "extract" && len(args) > 1 && args[0].isName("hostvars") {
		if key = args[1]; key.op == opList && len(key.parts) > 0 {
			key = key.parts[0]
		}
		w.named(key, Reference{OfHost: true}, at)
	} else if path, _ := key.constant(); path != "" && n.parts[0].mentions("hostvars") {
		first, _, _ := strings.Cut(strings.TrimPrefix(path, "value."), ".")
		offset := key.at + strings.Index(path, first)
		w.named(&node{op: opLiteral, value: NewString(first), at: offset}, Reference{OfHost: true}, at)
	}
}
