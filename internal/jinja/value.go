package jinja

// Kind is the type of a Value.
type Kind uint8

// The kinds of Value.
const (
	None Kind = iota
	Bool
	Int
	Float
	String
	List
	Tuple
	Dict
	// Undefined without a Problem is an `if` that lacks its `else`. It prints as nothing.
	Undefined
	Unknown
)

func (k Kind) String() string {
	return [...]string{
		"null", "a boolean", "a number", "a number", "a string", "a list", "a tuple", "a dict", "nothing", "an unknown value",
	}[k]
}

// Value is a Python value.
type Value struct {
	Kind Kind
	// Secret marks a value that is or holds a secret, and Vaulted such a value if a vault went into it.
	Secret, Vaulted bool
	// Shared marks a List or Dict that outlives one evaluation, and so never changes.
	Shared bool
	// Verbatim marks a String from a filter such as to_json, which Ansible does not read back as data.
	Verbatim bool
	// IsDate marks a String that stands for a date or a time, and spells it as JSON does.
	IsDate bool
	// IsRange marks a List that is a range to Python, and so equals no list.
	IsRange bool
	// isMarkup marks a String that is escaped for HTML, and isGroup a Tuple from groupby.
	isMarkup, isGroup bool
	// UnsetEnv names an unset environment variable whose empty text went into a scalar.
	UnsetEnv *string
	// Int also holds a Bool.
	Int   int64
	Float float64
	Text  string
	// Items are those of a List or Tuple, or the values of a Dict.
	Items   []*Value
	Problem *Problem
	// Origin belongs to the Scope, which can tell by it what a template passed on unchanged.
	Origin any
	*table
}

// A table finds the parts of a Dict or of a long List, or holds an object.
type table struct {
	keys   []*Value
	index  map[string]int
	lazy   Mapping
	object object
}

// Mapping is a Dict whose values are worked out on demand.
type Mapping interface {
	Keys() []string
	// Get returns nil for a key that does not exist, or an Undefined that says why.
	Get(key string) *Value
}

// OpenMapping is a Mapping that has more keys than it lists. A template passes it on as it is, and does not work out its values.
type OpenMapping interface {
	Mapping
	// Name says what it is, for a message.
	Name() string
}

// Open returns the value's OpenMapping, or nil.
func (v *Value) Open() OpenMapping {
	if !v.isLazy() {
		return nil
	}
	open, _ := v.lazy.(OpenMapping)
	return open
}

// longList is the length from which it pays to index a list, or to remember what filters make of it.
const longList = 32

// NewString returns a String.
func NewString(text string) *Value { return &Value{Kind: String, Text: text} }

// NewStrings returns a List of Strings.
func NewStrings(texts []string) *Value { return newList(each(texts, NewString)) }

// NewDict returns an empty Dict.
func NewDict() *Value { return &Value{Kind: Dict, table: &table{}} }

// NewMapping returns a Dict that asks a Mapping.
func NewMapping(m Mapping) *Value { return &Value{Kind: Dict, Shared: true, table: &table{lazy: m}} }

func newInt[N int | int64](n N) *Value { return &Value{Kind: Int, Int: int64(n)} }
func newFloat(x float64) *Value        { return &Value{Kind: Float, Float: x} }
func newList(items []*Value) *Value    { return &Value{Kind: List, Items: items} }
func newTuple(items ...*Value) *Value  { return &Value{Kind: Tuple, Items: items} }
func none() *Value                     { return noneValue }

// These never change, so that all evaluations can share them.
var noneValue, falseValue, trueValue = &Value{}, &Value{Kind: Bool}, &Value{Kind: Bool, Int: 1}

func newBool(is bool) *Value {
	if is {
		return trueValue
	}
	return falseValue
}

func each[From, To any](from []From, convert func(From) To) []To {
	to := make([]To, len(from))
	for i, item := range from {
		to[i] = convert(item)
	}
	return to
}

func (v *Value) isNumber() bool   { return v.Kind == Bool || v.Kind == Int || v.Kind == Float }
func (v *Value) isWhole() bool    { return v.Kind == Bool || v.Kind == Int }
func (v *Value) isSequence() bool { return v.Kind == List || v.Kind == Tuple }
func (v *Value) isLazy() bool     { return v.Kind == Dict && v.lazy != nil }
func (v *Value) real() float64    { return v.Float + float64(v.Int) }

func truth(v *Value) bool {
	return need(v).Int != 0 || v.Float != 0 || v.Text != "" || len(v.Items) > 0 || v.isLazy()
}

// items returns what a loop over the value visits. The caller must not change the slice.
func (f *frame) items(v *Value) []*Value {
	items := need(v).Items
	switch {
	case v.isLazy():
		items = each(v.lazy.Keys(), NewString)
	case v.Kind == Dict:
		items = v.keys
	case v.Kind == String:
		f.spend(len(v.Text))
		return each([]rune(v.Text), func(r rune) *Value { return NewString(string(r)) })
	case !v.isSequence() && v.Kind != Undefined:
		fail(Invalid, "it loops over %s", v.Kind)
	}
	if v.Shared {
		f.longestRead = max(f.longestRead, min(len(items), maxPaired))
	}
	f.spend(len(items))
	return items
}
