package inventory

import "slices"

// A HostListID identifies a list of hosts that never changes, so that work on it can be kept.
type HostListID struct {
	first  **Host
	length int
}

// IDOf takes a list that is not empty.
func IDOf(hosts []*Host) HostListID { return HostListID{&hosts[0], len(hosts)} }

// SplitBy sorts hosts into sets with the same key, and keeps their order. The sets may share memory with the list.
// A host that is its own key stands alone, and with a nil function all do.
func SplitBy[Key comparable](hosts []*Host, keyOf func(*Host) Key) (sets [][]*Host) {
	if keyOf == nil {
		return slices.Collect(slices.Chunk(hosts, 1))
	}
	index := map[Key]int{}
	for i, host := range hosts {
		if key := keyOf(host); any(key) == host {
			sets = append(sets, hosts[i:i+1:i+1])
		} else if at, known := index[key]; known {
			sets[at] = append(sets[at], host)
		} else {
			index[key], sets = len(sets), append(sets, hosts[i:i+1:i+1])
		}
	}
	if len(sets) == 1 { // The same list has the same splits.
		sets[0] = hosts
	}
	for i, set := range sets {
		sets[i] = slices.Clip(set)
	}
	return sets
}
