package discover

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"stocktake/internal/base/spelling"
	"stocktake/inventory"
)

func oneOf(word, choices string) bool { return slices.Contains(strings.Fields(choices), word) }

func hasWord(name, choices string) bool {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) })
	return slices.ContainsFunc(words, func(word string) bool { return oneOf(word, choices) })
}

func isYAMLName(name string) bool { return oneOf(strings.ToLower(filepath.Ext(name)), ".yml .yaml") }

func isProgramName(name string) bool {
	return oneOf(filepath.Ext(name), ".py .rb .pl .sh .bash .js .ts .php .ps1")
}

// isOtherName reports whether a file is no inventory, although it may hold the text of one, as documents and templates do.
func isOtherName(name string) bool {
	const extensions = ".md .rst .adoc .html .j2 .jinja .jinja2 .tpl .tmpl .tftpl .template .erb .tf .tfstate .go .txtar .log .retry " +
		".patch .diff .cue .jsonnet .png .jpg .pdf .gz .zip .bak .orig .old .swp .pyc .lock"
	const toolFiles = "ansible.cfg makefile gnumakefile justfile dockerfile containerfile jenkinsfile vagrantfile pipfile gemfile rakefile " +
		"procfile brewfile version cname codeowners authors"
	extension := filepath.Ext(name)
	// Ansible would read hosts.yml.example as INI. It is there to be copied.
	isYAMLSample := isYAMLName(strings.TrimSuffix(name, extension)) && inventory.NamesSample(extension)
	return name[0] == '.' || strings.HasSuffix(name, "~") || oneOf(strings.ToLower(name), toolFiles) || isYAMLSample ||
		oneOf(strings.ToLower(extension), extensions)
}

// isInventoryName reports whether a file's name alone says that it is an inventory.
func isInventoryName(name string) bool {
	stem, extension, _ := strings.Cut(strings.ToLower(name), ".")
	return oneOf(stem, "hosts inventory") && (extension == "" || oneOf(extension, "ini yml yaml json toml"))
}

func hintsAtInventory(name string) bool { return hasWord(name, "hosts inventory inventories") }

// holdsEnvironments reports whether a folder's name says that each thing in it stands alone.
func holdsEnvironments(name string) bool {
	return oneOf(strings.ToLower(name), "inventories environments envs")
}

// isInventoryFolder reports whether a folder's name says that it holds inventories and little else.
func isInventoryFolder(name string) bool {
	name = strings.ToLower(name)
	return holdsEnvironments(name) || spelling.HasPrefix(name, "hosts", "inventory") && name != "inventory_plugins"
}

// A StageSet has a bit for each usual environment, whichever way it is spelt.
type StageSet uint

// Stages returns the usual environments that the words of a name stand for.
func Stages(name string) (set StageSet) {
	for i, words := range []string{"prod production prd live", "staging stage stg", "preprod", "dev development", "qa", "uat", "vagrant"} {
		if hasWord(name, words) {
			set |= 1 << i
		}
	}
	return set
}

// IsNamed reports whether a word is the one that tells an inventory's path from others, as lab does in inventory_lab/hosts.ini.
func IsNamed(path, word string) bool {
	if !strings.Contains(path, word) { // Each playbook is held against each environment, once for each environment.
		return false
	}
	words := strings.FieldsFunc(path, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return slices.Contains(words, word) && !hintsAtInventory(word) && !oneOf(word, "site main all environments envs")
}

// namesEnvironment also takes the words that mean something else in a playbook's name.
func namesEnvironment(name string) bool {
	return Stages(name) != 0 || hasWord(name, "test testing sandbox local")
}

func isVarsFolder(name string) bool { return name == "group_vars" || name == "host_vars" }

// isAside reports whether a folder's inventories, if it has any, are for tests and examples, or are someone else's.
func isAside(name string) bool {
	const folders = "roles collections ansible_collections molecule tests testdata fixtures docs doc examples contrib " +
		"files templates vendor node_modules venv site-packages"
	return name[0] == '.' || isVarsFolder(name) || oneOf(strings.ToLower(name), folders)
}

// LiesAside reports whether a path, given from a project's root, is in a folder of roles, tests, examples or others' code.
func LiesAside(relative string) bool {
	return slices.ContainsFunc(strings.Split(filepath.ToSlash(filepath.Dir(relative)), "/"), func(name string) bool {
		return name != "" && name != "." && name != ".." && !isVarsFolder(name) && isAside(name)
	})
}

// VarsOwner returns the folder whose group_vars or host_vars are the path, or hold it.
func VarsOwner(path string) (string, bool) {
	for dir := filepath.Clean(path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if isVarsFolder(filepath.Base(dir)) {
			return filepath.Dir(dir), true
		}
	}
	return "", false
}
