package render

import "stocktake/inventory"

// MasterDir is the folder on a master that holds its configuration. Relative
// paths in master-config.yaml start there.
const MasterDir = "/etc/origin/master"

// Master is the configuration of one master.
type Master struct {
	Host *inventory.Host
	// Config is master-config.yaml, in the types of encoding/json. What depends
	// on an address that is not known is left out.
	Config map[string]any
	// Files are those that Config refers to and that the inventory determines
	// or names. Keys and certificates that the cluster issues are not listed.
	Files []MasterFile
}

// MasterFile is a file that belongs beside master-config.yaml.
type MasterFile struct {
	// Path is the absolute path on the master.
	Path string
	Kind MasterFileKind
	// Content is nil if the file is not on this machine.
	Content []byte
	// Source is where the inventory says that the file is on this machine. It is
	// empty for a generated file, and for one that is expected on the master.
	Source string
	// Secret marks a file that only its owner may read.
	Secret bool
	// Variables are the inventory's variables that decide the content. With
	// none, the content comes only from defaults.
	Variables []string
}

// MasterFileKind says how a MasterFile is laid out.
type MasterFileKind uint8

// The kinds of MasterFile.
const (
	// OpaqueFile is only ever replaced whole.
	OpaqueFile MasterFileKind = iota
	// HtpasswdFile has one "user:hash" line for each user, and may have none.
	HtpasswdFile
	// SchedulerFile is the scheduler's policy, in JSON.
	SchedulerFile
)

// Variables lists the variables that the inventory sets and that decide the
// value at a path of keys in Config. With none, the value comes only from
// defaults. A list counts as one value.
func (m *Master) Variables(path ...string) ([]string, error) { panic("not built yet") }
