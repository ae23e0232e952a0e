package constraint

import (
	"strconv"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/cuecontext"

	"stocktake/inventory"
)

// items are the types of a list's items.
type items struct {
	// first are those with a place of their own, as in [string, int].
	first []*Type
	// rest is nil if the list is closed.
	rest *Type
}

func (t *Type) listItems() *items {
	if t.items != nil {
		return t.items
	}
	t.items = &items{}
	// With a validator that waits for data, the whole has no items to ask for.
	list := t.structure()
	for i := 0; ; i++ {
		item := list.LookupPath(cue.MakePath(cue.Index(i)))
		if !item.Exists() {
			break
		}
		t.items.first = append(t.items.first, t.child(item))
	}
	if rest := list.LookupPath(cue.MakePath(cue.AnyIndex)); rest.Exists() {
		t.items.rest = t.child(rest)
	} else if list.IncompleteKind() != cue.ListKind || list.Allows(cue.AnyIndex) {
		t.items.rest = t.anything()
	}
	return t.items
}

// structure returns the type without the validators that judge it as a whole.
func (t *Type) structure() cue.Value {
	if t.bare {
		return t.value
	}
	if len(t.analyse().terms) == 1 && failed(t.value) && !failed(t.terms[0].value) {
		// A type that contains itself is a cycle where it is referred to, but not where it is declared.
		return t.terms[0].value
	}
	if !t.hasValidator() {
		return t.value
	}
	structure := t.anything().value
	for _, term := range t.terms {
		if !term.isValidator() {
			structure = structure.Unify(term.value)
		}
	}
	return structure
}

// anything returns the type that every value has.
func (t *Type) anything() *Type {
	if t.source.anything == nil {
		top := cuecontext.New().BuildExpr(ast.NewIdent("_"))
		t.source.anything = &Type{value: top, source: t.source, analysed: true, kinds: cue.TopKind, plain: true}
	}
	return t.source.anything
}

func (w *walker) checkList(t *Type, list *inventory.Value, at place) *inventory.Value {
	types := t.listItems()
	if len(list.Items) < len(types.first) || len(list.Items) > len(types.first) && types.rest == nil {
		count := counted(strconv.Itoa(len(types.first)), "item")
		if types.rest != nil {
			count = "at least " + count
		}
		w.report(at, Violation{Cause: WrongValue, Pos: list.Pos, Value: list, Want: "have " + count})
		return w.standIn(list, at)
	}
	checked := *list
	checked.Items = make([]*inventory.Value, len(list.Items))
	changed := false
	for i, item := range list.Items {
		itemType := types.rest
		if i < len(types.first) {
			itemType = types.first[i]
		}
		checked.Items[i] = w.check(itemType, item, at.enter(Step{Item: i + 1}))
		w.checkAttributes(itemType, inventory.Entry{Value: item}, at.enter(Step{Item: i + 1}))
		changed = changed || checked.Items[i] != item
	}
	if !changed {
		return list
	}
	return &checked
}
