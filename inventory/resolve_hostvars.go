package inventory

import (
	"slices"

	"stocktake/internal/jinja"
)

// hostvarsFor returns the variable hostvars. It shows none of a play's layers, but does show what tasks have set.
func (e *evaluator) hostvarsFor(layers *Layers) *jinja.Value {
	if layers != nil && layers.RunTime == nil && !layers.Open {
		layers = nil
	}
	if e.hostvars[layers] == nil {
		variable := &hostvarsVariable{inv: e.inv, entries: map[string]*jinja.Value{}}
		if layers != nil {
			variable.layers = &Layers{RunTime: layers.RunTime, Open: layers.Open}
		}
		e.hostvars[layers] = jinja.NewMapping(variable)
	}
	return e.hostvars[layers]
}

type hostvarsVariable struct {
	inv     *Inventory
	layers  *Layers
	entries map[string]*jinja.Value
}

func (v *hostvarsVariable) Keys() []string { return namesOfHosts(v.inv.Hosts()) }

func (v *hostvarsVariable) Get(name string) *jinja.Value {
	if entry := v.entries[name]; entry != nil {
		return entry
	}
	host := v.inv.Host(name)
	switch {
	case host == nil && (name == "localhost" || name == "127.0.0.1"):
		return unavailable(NeedsFact, name, "it needs the variables of Ansible's own machine")
	case host == nil && v.inv.MissingHosts():
		return unavailable(NeedsPlugin, "hostvars", "it needs a host that a source that is not run may add")
	case host == nil:
		return jinja.NewUndefined("hostvars." + name)
	}
	v.entries[name] = jinja.NewMapping(&hostVariables{view: View{host, v.layers}})
	return v.entries[name]
}

// hostVariables is one entry of hostvars.
type hostVariables struct {
	view View
	// The latest variable is kept, since a loop over the hosts runs on each of them and asks for the same one.
	latestName string
	latest     *jinja.Value
}

func (v *hostVariables) Keys() []string { return v.view.Names() }

// connectionNames are the variables that Ansible makes up for a task's own host, and for no other.
var connectionNames = []string{"ansible_host", "ansible_ssh_host", "ansible_port", "ansible_ssh_port", "ansible_user", "ansible_ssh_user"}

func (v *hostVariables) Get(name string) *jinja.Value {
	if v.latest != nil && v.latestName == name {
		return v.latest
	}
	host, e := v.view.host, v.view.host.inv.evaluator()
	defer func(outer dependencies) { e.dependencies = outer }(e.dependencies) // What is read of a named host is the same whoever asks.
	identity := v.view.identify(name)
	value := (&viewScope{evaluator: e, view: v.view, formula: &formula{}}).meaning(name, identity)
	if identity == host && slices.Contains(connectionNames, name) && !host.HasUnread() {
		value = jinja.NewUndefined(name)
	}
	switch _, isSet := identity.(*Value); {
	case value.Kind == jinja.Undefined && value.Problem.Cause == jinja.NotDefined:
		value.Problem.Origin = host
	case value.Kind == jinja.Undefined && !e.engine.LazyParts: // Ansible hands on the template's own text, so no default applies.
		return jinja.NewUnknown(value.Problem)
	case isSet && value.Problem == nil:
		v.latestName, v.latest = name, value
	}
	return value
}
