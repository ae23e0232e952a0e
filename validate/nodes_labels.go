package validate

import (
	"maps"
	"slices"
	"strings"

	"stocktake/inventory"
)

// labels are those of a node, or those that a selector asks for.
type labels map[string]string

// readLabels takes a dict, a text of key=value pairs or a list of such texts.
func readLabels(value *inventory.Value) labels {
	read := labels{}
	if value == nil {
		return read
	}
	for _, entry := range value.Entries {
		read[entry.Key] = entry.Value.Text
	}
	for _, item := range value.Items {
		maps.Copy(read, readLabels(item))
	}
	for pair := range strings.SplitSeq(value.Text, ",") {
		if key, text, ok := strings.Cut(pair, "="); ok {
			read[strings.TrimSpace(key)] = strings.TrimSpace(text)
		}
	}
	return read
}

func (l labels) String() string {
	var pairs []string
	for _, key := range slices.Sorted(maps.Keys(l)) {
		pairs = append(pairs, key+"="+l[key])
	}
	return strings.Join(pairs, ",")
}

// fit reports whether a node with these labels may match a selector. If that
// depends on a label that the cluster adds, it returns the label's key.
func (l labels) fit(selector labels) (fits bool, doubt string) {
	for key, want := range selector {
		switch value, has := l[key]; {
		case has && value == want, !has && key == "beta.kubernetes.io/os" && want == "linux":
		case !has && addedByCluster(key):
			doubt = max(doubt, key)
		default:
			return false, ""
		}
	}
	return true, doubt
}

func (l labels) hasAny(others labels) bool {
	for key, want := range others {
		if value, has := l[key]; has && value == want {
			return true
		}
	}
	return false
}

// addedByCluster reports whether the kubelet, a cloud or a component's role sets a label.
func addedByCluster(key string) bool {
	return key == "kubernetes.io/hostname" || key == "glusterfs" || key == "logging-infra-fluentd" || strings.Contains(key, "beta.kubernetes.io/")
}
