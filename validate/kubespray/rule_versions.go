package kubespray

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"stocktake/internal/base/version"
	"stocktake/inventory"
	known "stocktake/schema/kubespray"
	"stocktake/validate/check"
)

const (
	kubeVersion = "kube_version"
	// firstWithoutV is the release that took the v off every version.
	firstWithoutV = 28
)

var versionFormatRule = &check.Rule{
	Name:    "version-format",
	Summary: "A version is not spelt as the release wants it.",
	Why: "Up to 2.27 most versions start with a v. From 2.28 none does, since Kubespray adds it to addresses and tags itself. " +
		"With the other spelling it finds no checksum, or no image.",
	Fix: "Add or remove the v. `--fix` does so.",
	Run: eachVersion(func(pass *check.Pass, setting check.Setting, wanted string) {
		name := setting.Definition.Name
		if wanted == setting.Value.Text || isAccepted(pass.Subject, name, setting.Value.Text) {
			return
		}
		message := fmt.Sprintf("%s must not start with a v from 2.28 on", name)
		if strings.HasPrefix(wanted, "v") {
			message = fmt.Sprintf("%s must start with a v up to 2.27", name)
		}
		// 2.28 stops at it whether or not the component is in use.
		f := pass.Report(check.ErrorIf(pass.Release == "2.28" || !isIdle(pass.Subject, name)), setting.At(setting.Value), message,
			"write "+check.Quote(&inventory.Value{Kind: inventory.String, Text: wanted, Secret: setting.Value.Secret}))
		// Without its v, a version of two parts would be a number.
		if strings.Count(wanted, ".") > 1 {
			f.Repair = replaceWord(pass.Subject, setting.Definition, wanted)
		}
	}),
}

var plainVersion = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^v?\d[\w.+-]*$`)
})

// eachVersion is the Run of a rule about each version that the inventory pins. It is given the spelling that the release wants.
func eachVersion(find func(pass *check.Pass, setting check.Setting, wanted string)) func(*check.Pass) error {
	return check.Infallible(func(pass *check.Pass) {
		if runsUnknownRelease(pass.Subject) {
			pass.Skip()
			return
		}
		for _, name := range pass.Names() {
			if !strings.HasSuffix(name, "_version") {
				continue
			}
			for setting := range pass.Settings(name, pass.Installer.Groups...) {
				// Where a checksum is looked up, a word such as latest has none either.
				if text := setting.Value.Text; plainVersion().MatchString(text) || checksums[name].table != "" && text == "latest" {
					find(pass, setting, spell(pass.Release, name, text))
				}
			}
		}
	})
}

// spell returns a version as a release wants it in a variable.
func spell(release, name, text string) string {
	hasV := func(release string) bool { return slices.Contains(known.List(release, known.WithV), name) }
	switch {
	case !plainVersion().MatchString(text):
	case hasV(release):
		return "v" + withoutV(text)
	case checksums[name].table != "", name == "pod_infra_version",
		minorOf(release) >= firstWithoutV && slices.ContainsFunc(known.Releases(), hasV):
		return withoutV(text)
	}
	return text
}

// replaceWord puts another word in place of an assignment's value, where that stands as it is on one line.
func replaceWord(s *check.Subject, definition *inventory.Definition, word string) *check.Repair {
	value := definition.Value
	_, text, found := s.Around(value.Pos)
	bare := strings.TrimLeft(text, `"'`)
	if !found || value.Secret || definition.Syntax == inventory.CommandLine || len(definition.Templates()) > 0 ||
		!strings.HasPrefix(bare, value.Text) {
		return nil
	}
	repair := &check.Repair{Start: value.Pos, End: value.Pos, Text: word, Summary: "set " + definition.Name + " to " + word}
	repair.Start.Column += len(text) - len(bare)
	repair.End.Column = repair.Start.Column + len(value.Text)
	return repair
}

// checksums holds, for each variable, the table that its version is looked up in, and the variable that takes the place of that.
// Calico's must also be in that of its kinds of object, which has had two names.
var checksums = map[string]struct{ table, own string }{
	kubeVersion:                        {"kubelet_checksums", "kubelet_binary_checksum"},
	"argocd_version":                   {"argocd_install_checksums", "argocd_install_checksum"},
	"calico_version":                   {"calicoctl_binary_checksums", ""},
	"calico_ctl_version":               {"calicoctl_binary_checksums", "calicoctl_binary_checksum"},
	"cilium_cli_version":               {"ciliumcli_binary_checksums", "ciliumcli_binary_checksum"},
	"cni_version":                      {"cni_binary_checksums", "cni_binary_checksum"},
	"containerd_version":               {"containerd_archive_checksums", "containerd_archive_checksum"},
	"cri_dockerd_version":              {"cri_dockerd_archive_checksums", "cri_dockerd_archive_checksum"},
	"crictl_version":                   {"crictl_checksums", "crictl_binary_checksum"},
	"crio_version":                     {"crio_archive_checksums", "crio_archive_checksum"},
	"crun_version":                     {"crun_checksums", "crun_binary_checksum"},
	"etcd_version":                     {"etcd_binary_checksums", "etcd_binary_checksum"},
	"gateway_api_version":              {"gateway_api_standard_crds_checksums", ""},
	"gvisor_version":                   {"gvisor_runsc_binary_checksums", "gvisor_runsc_binary_checksum"},
	"helm_version":                     {"helm_archive_checksums", "helm_archive_checksum"},
	"kata_containers_version":          {"kata_containers_binary_checksums", "kata_containers_binary_checksum"},
	"nerdctl_version":                  {"nerdctl_archive_checksums", "nerdctl_archive_checksum"},
	"prometheus_operator_crds_version": {"prometheus_operator_crds_checksums", ""},
	"runc_version":                     {"runc_checksums", "runc_binary_checksum"},
	"skopeo_version":                   {"skopeo_binary_checksums", "skopeo_binary_checksum"},
	"youki_version":                    {"youki_checksums", "youki_archive_checksum"},
	"yq_version":                       {"yq_checksums", "yq_binary_checksum"},
}

// isAccepted reports whether the project's own copy of the release has a checksum for a version.
func isAccepted(s *check.Subject, name, text string) bool {
	found := nearbyCheckout.Of(s)
	return s.Release == s.Installed && checksums[name].table != "" && found.lists(s.Files, checksums[name].table, text)
}

var unsupportedVersionRule = &check.Rule{
	Name:    "unsupported-version",
	Summary: "The release cannot install a version: it is out of range, or has no checksum.",
	Why: "Each release installs three minor versions of Kubernetes, and downloads only what it has a checksum for. " +
		"A patch that came out later has none.",
	Fix: "Choose the version that the message suggests, or remove the variable to get the release's own.",
	Run: eachVersion(func(pass *check.Pass, setting check.Setting, wanted string) {
		name := setting.Definition.Name
		if problem, help := versionProblem(pass.Subject, setting.Hosts[0], name, wanted); problem != "" &&
			!isAccepted(pass.Subject, name, setting.Value.Text) {
			pass.Report(check.ErrorIf(!isIdle(pass.Subject, name)), setting.At(setting.Value),
				fmt.Sprintf("%s is %s, but %s %s", name, check.Quote(setting.Value), pass.Release, problem), help)
		}
	}),
}

func versionProblem(s *check.Subject, host *inventory.Host, name, text string) (problem, help string) {
	oldest, newest := known.List(s.Release, known.OldestKubernetes)[0], known.List(s.Release, known.DefaultKubernetes)[0]
	switch {
	case name == kubeVersion && len(version.Numbers(text)) > 2 && !installsMinor(s.Release, text) && !s.Sets("kube_version_min_required"):
		return fmt.Sprintf("installs only %s to %s", oldest, newest), releasesFor(s, text)
	case name == "containerd_version" && version.Compare(text, "1.3.7") < 0:
		return "needs 1.3.7 or later", "remove it to get the release's own"
	case name == "cilium_version" && from(s, 28) && version.Compare(text, "1.15") < 0:
		return "needs 1.15 or later", "remove it to get the release's own"
	case name == "cilium_version" && version.Compare(text, "1.10") < 0:
		return "needs 1.10 or later", "remove it to get the release's own"
	}
	sums := checksums[name]
	listed := known.List(s.Release, sums.table)
	if name == "calico_version" && !s.Sets("calico_crds_archive_checksums") {
		withKinds := slices.Concat(known.List(s.Release, "calico_crds_checksums"), known.List(s.Release, "calico_crds_archive_checksums"))
		listed = slices.DeleteFunc(listed, func(other string) bool { return !slices.Contains(withKinds, other) })
	}
	// From 2.31 Kubernetes must be in the tables whatever checksum is given.
	hasOwn := host.Definition(sums.own) != nil && (name != kubeVersion || !from(s, 31)) || s.Sets(sums.table) && s.Reads(sums.table)
	if len(listed) == 0 || slices.Contains(listed, text) || hasOwn || len(host.Unread()) > 0 {
		return "", ""
	}
	nearest := max(0, slices.IndexFunc(listed, func(other string) bool { return version.SameMinor(other, text) }))
	return "has no checksum for it", "use " + listed[nearest] + ", or remove it to get the release's own"
}

// releasesFor says where to turn for a version of Kubernetes.
func releasesFor(s *check.Subject, kubernetes string) string {
	releases := slices.DeleteFunc(known.Releases(), func(release string) bool { return !installsMinor(release, kubernetes) })
	if len(releases) == 0 {
		return "choose a version in that range; a running cluster moves one minor version at a time"
	}
	help := "choose a version in that range, one minor version at a time; this one is for Kubespray " + strings.Join(releases, ", ")
	// Where the project names its release, a note lists the steps.
	if last := minorOf(releases[len(releases)-1]); !s.Named && from(s, last+2) {
		help += fmt.Sprintf(", and an upgrade passes through each release from 2.%d to %s", last+1, s.Release)
	}
	return help
}
