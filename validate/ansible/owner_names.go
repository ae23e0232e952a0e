package ansible

import (
	"cmp"
	"slices"
	"strings"

	"stocktake/internal/base/spelling"
	"stocktake/validate/check"
)

// isGenericName reports whether a name says what a file holds, and not whom it is for.
func isGenericName(name string) bool {
	return slices.Contains([]string{"main", "vars", "vault", "secret", "secrets"}, name)
}

// ownerNames are the names that a file of variables may have been meant for.
type ownerNames struct {
	spelling.Vocabulary
	// byOtherName leads from a name, a short name or an address to the name in the inventory.
	byOtherName map[string]string
}

var groupNames = check.Share(func(s *check.Subject) ownerNames {
	var names []string
	byOtherName := map[string]string{}
	for _, group := range s.Inventory.Groups() {
		names, byOtherName[group.Name] = append(names, group.Name), group.Name
	}
	return ownerNames{spelling.NewVocabulary(names), byOtherName}
})

var hostNames = check.Share(func(s *check.Subject) ownerNames {
	byOtherName := map[string]string{}
	for _, host := range s.Inventory.Hosts() {
		short, _, _ := strings.Cut(host.Name, ".")
		if address, _ := writtenAddress(host); address != "" {
			byOtherName[address] = host.Name
		}
		if !isNumber(short) {
			byOtherName[short] = host.Name
		}
		byOtherName[host.Name] = host.Name
	}
	return ownerNames{spelling.NewVocabulary(check.HostNames(s.Inventory.Hosts())), byOtherName}
})

// clearlyMeant returns the owner that a name is a clear typo for, or "".
func (o ownerNames) clearlyMeant(name string) string {
	if meant := o.Nearest(name); spelling.IsClearTypo(name, meant) {
		return meant
	}
	return ""
}

// meant returns the owner that a file's name is nearest to, or "". It is sure unless it takes the name for a typo.
func (o ownerNames) meant(name string) (meant string, isSure bool) {
	if meant = cmp.Or(o.byOtherName[name], o.Alike(name)); meant != "" {
		return meant, true
	}
	for end := len(name) - 1; end > 0; end-- {
		isEnding := name[end] == '.' || strings.ContainsRune("_-", rune(name[end])) && isGenericName(name[end+1:])
		if isEnding && o.byOtherName[name[:end]] == name[:end] {
			return name[:end], true
		}
	}
	return o.Nearest(name), false
}
