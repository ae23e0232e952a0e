package playbooks

import (
	"slices"

	"stocktake/inventory"
)

// View returns a host's variables as a step sees them. The host may be of the binding's inventory or of the play's.
func (b *Binding) View(step Step, host *inventory.Host) inventory.View {
	if own := b.byPlay[step.Scope.Play].Inventory.HostOrLocalhost(host.Name); own != nil {
		host = own
	}
	for step.Task != nil && step.Task.Vars == nil { // Tasks without variables share their layers.
		step.Task = step.Task.Block
	}
	if b.layers[step] == nil {
		layers := b.layersOfPlay(step.Scope.Play)
		below, above := step.ownSources()
		layers.Below, layers.Above = slices.Concat(layers.Below, layersOf(below)), slices.Concat(layers.Above, layersOf(above))
		b.layers[step] = &layers
	}
	return host.With(b.layers[step])
}

// layersOfPlay returns what all tasks of a play see.
func (b *Binding) layersOfPlay(play *Play) inventory.Layers {
	layers, known := b.playLayers[play]
	if !known {
		layers = inventory.Layers{
			Below: layersOf(play.below), Above: layersOf(play.above), Open: b.IsOpen(play),
			RunTime: func(name string) bool { return b.MayChange(play, name) },
		}
		b.playLayers[play] = layers
	}
	return layers
}

// manyLayers is the number of layers from which joining them costs less than searching each for every name.
const manyLayers = 32

func layersOf(sources []Source) []*inventory.Layer {
	if len(sources) >= manyLayers {
		var definitions []*inventory.Definition
		for _, source := range sources {
			definitions = append(definitions, source.Vars.Definitions...)
		}
		return []*inventory.Layer{inventory.NewLayer(definitions)}
	}
	layers := make([]*inventory.Layer, len(sources))
	for i, source := range sources {
		layers[i] = source.Vars.layer
	}
	return layers
}

// IsOpen reports whether a play may have any variable, by way of something that was not read.
func (b *Binding) IsOpen(play *Play) bool {
	return len(play.Gaps) > 0 || b.ComputesNames() || slices.ContainsFunc(b.Gaps, func(gap Gap) bool { return gap.Kind == MissingPlaybook })
}

// IsOpenFor reports whether one of the plays that may reach a host is open.
func (b *Binding) IsOpenFor(host *inventory.Host) bool {
	return slices.ContainsFunc(b.TargetsOf(host), func(target *Target) bool { return b.IsOpen(target.Play) })
}

// LacksPlaysFor reports whether the project has plays or roles, and no play may reach a host. Its playbooks then lie elsewhere.
func (b *Binding) LacksPlaysFor(host *inventory.Host) bool {
	return len(b.Plays)+len(b.Roles) > 0 && !b.hasTrees && len(b.TargetsOf(host)) == 0
}

// MayReplace reports whether any play may give a variable another value than the inventory's.
func (b *Binding) MayReplace(name string) bool {
	if b.aboveInventory == nil {
		b.aboveInventory = map[string]bool{}
		seen := map[*Vars]bool{}
		for _, play := range b.Plays {
			for _, source := range play.AllSources() {
				if source.Level == RoleDefaults || seen[source.Vars] {
					continue
				}
				seen[source.Vars] = true
				for _, definition := range source.Vars.Definitions {
					b.aboveInventory[definition.Name] = true
				}
			}
		}
	}
	return b.aboveInventory[name] || b.SetsAtRunTime(name) || b.inRunTimeGroups[name]
}

// MayChange reports whether a variable may have a value in a play that the files do not show.
func (b *Binding) MayChange(play *Play, name string) bool {
	return b.SetsAtRunTime(name) || b.inRunTimeGroups[name] ||
		slices.ContainsFunc(play.possible, func(source Source) bool { return source.Vars.Get(name) != nil })
}

// An audience is the hosts that the same plays may reach.
type audience struct {
	targets []*Target
	// next is the audience of those that the latest play also reaches.
	next   *audience
	layers *inventory.Layers
}

func (b *Binding) audienceOf(host *inventory.Host) *audience {
	if b.audiences == nil {
		b.audiences = map[string]*audience{"": {}}
		for _, target := range b.Targets {
			for _, host := range target.Possible {
				a := b.audienceOf(host)
				if a.next == nil || a.next.targets[len(a.targets)] != target {
					a.next = &audience{targets: append(slices.Clip(a.targets), target)}
				}
				b.audiences[host.Name] = a.next
			}
		}
	}
	if a := b.audiences[host.Name]; a != nil {
		return a
	}
	return b.audiences[""]
}

// TargetsOf lists the plays that may reach a host. Hosts with the same plays share the list.
func (b *Binding) TargetsOf(host *inventory.Host) []*Target { return b.audienceOf(host).targets }

// ByPlays sorts some hosts into sets that the same plays may reach. The list must not be empty,
// nor change afterwards, since the work is kept for it. Callers share the result.
func (b *Binding) ByPlays(hosts []*inventory.Host) [][]*inventory.Host {
	list := inventory.IDOf(hosts)
	if b.byPlays[list] == nil {
		b.byPlays[list] = inventory.SplitBy(hosts, b.audienceOf)
	}
	return b.byPlays[list]
}

// WithDefaults returns a host's variables over the defaults of every role that
// it may get. Where roles disagree, the last one that a plain run gives it counts.
func (b *Binding) WithDefaults(host *inventory.Host) inventory.View {
	a := b.audienceOf(host)
	if a.layers == nil {
		var possible, certain []Source
		for _, target := range a.targets {
			if len(target.Hosts) == len(target.Possible) {
				certain = append(certain, target.Play.defaults()...)
			} else {
				possible = append(possible, target.Play.defaults()...)
			}
		}
		a.layers = &inventory.Layers{Below: distinctLayers(slices.Concat(possible, certain))}
	}
	return host.With(a.layers)
}

// distinctLayers keeps the last place of each source, since many plays share their roles.
func distinctLayers(sources []Source) []*inventory.Layer {
	seen := map[*Vars]bool{}
	slices.Reverse(sources)
	sources = slices.DeleteFunc(sources, func(source Source) bool {
		isRepeat := seen[source.Vars]
		seen[source.Vars] = true
		return isRepeat
	})
	slices.Reverse(sources)
	return layersOf(sources)
}

// defaults lists the defaults of every role that the play enters.
func (p *Play) defaults() []Source {
	var sources []Source
	for _, scope := range p.Scopes {
		if scope.Use != nil {
			sources = appendSources(sources, RoleDefaults, scope.Role, scope.Use.defaults...)
		}
	}
	return append(sources, p.below...)
}
