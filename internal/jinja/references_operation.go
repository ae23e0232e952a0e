package jinja

// Operation is the first thing that a template does with the value of a Reference.
type Operation struct {
	Kind OperationKind
	// Negated is set if `not` stands right before it or in it, as in `a is not defined`.
	Negated bool
	// Name is the filter or test without Ansible's prefix.
	Name string
	// Operand is the literal that the value is compared with, or that is looked for in it.
	Operand *Value
}

// OperationKind says what an Operation does.
type OperationKind uint8

// The kinds of Operation.
const (
	OtherOperation OperationKind = iota
	// Printed is {{ a }}.
	Printed
	// Filtered is a | name.
	Filtered
	// Tested is a is name.
	Tested
	// Compared is a == literal or a != literal, either way round.
	Compared
	// Searched is literal in a, or a.get(literal).
	Searched
	// Indexed is a[key] with a key that is computed.
	Indexed
)

// Is reports whether the operation is the filter or the test of that name.
func (o Operation) Is(kind OperationKind, name string) bool { return o.Kind == kind && o.Name == name }

// follow returns a reference with the path that some keys spell, and with what is then done to the node that is being walked.
func (w *outliner) follow(keys []*node) Reference {
	r := Reference{Path: constantKeys(keys)}
	switch depth := len(w.path); {
	case len(r.Path) < len(keys):
		r.Operation.Kind = Indexed
	case depth > 1:
		r.Operation = w.path[depth-2].operationOn(w.path[depth-1])
		r.Operation.Negated = depth > 2 && w.path[depth-3].op == opUnary && w.path[depth-3].name == "not"
	}
	return r
}

// operationOn returns what a node does with one of its parts.
func (n *node) operationOn(part *node) Operation {
	isFirst, isEquality := len(n.parts) > 0 && n.parts[0] == part, n.op == opBinary && (n.name == "==" || n.name == "!=")
	switch {
	case n.op == opPrint:
		return Operation{Kind: Printed}
	case n.op == opFilter && isFirst:
		return Operation{Kind: Filtered, Name: BuiltinName(n.name)}
	case n.op == opTest && isFirst:
		return Operation{Kind: Tested, Name: BuiltinName(n.name)}
	case isEquality && isFirst:
		return withLiteral(Compared, n.parts[1])
	case isEquality:
		return withLiteral(Compared, n.parts[0])
	case n.op == opBinary && n.name == "in" && !isFirst:
		return withLiteral(Searched, n.parts[0])
	case n.op == opMethod && n.name == "get" && isFirst && len(n.parts) > 1:
		return withLiteral(Searched, n.parts[1])
	}
	return Operation{}
}

func withLiteral(kind OperationKind, operand *node) Operation {
	if operand.op != opLiteral {
		return Operation{}
	}
	return Operation{Kind: kind, Operand: operand.value}
}
