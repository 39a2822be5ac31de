// Package artifacts checks the files that were downloaded for an offline install.
package artifacts

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/machine"
)

// Script is the name of the installer.
const Script = "install.sh"

// Names say what a distribution's downloads are called.
type Names struct {
	// ScriptMark is a word that only this distribution's installer has.
	ScriptMark string           `yaml:"script-mark"`
	Checksums  content.Template `yaml:"checksums"`
	Program    content.Template `yaml:"program"`
	// Member is the program's path in its tarball, if it comes in one.
	Member string `yaml:"member"`
	// Release finds the Kubernetes version and the build in the program.
	Release *regexp.Regexp `yaml:"release"`
	// Images holds the core images and those of BundledCNI. ImageSet holds one part alone.
	Images     content.Template `yaml:"images"`
	ImageSet   content.Template `yaml:"image-set"`
	BundledCNI string           `yaml:"bundled-cni"`
	// Endings of an image archive, the preferred one first.
	Endings []string `yaml:"endings"`
}

// Folder is a folder of downloads, seen from a machine of one architecture.
type Folder struct {
	Names
	machine            machine.Machine
	Path, Architecture string
	files              []string
}

// Open lists the folder.
func Open(m machine.Machine, names Names, path, architecture string) (Folder, error) {
	folder := Folder{Names: names, machine: m, Path: path, Architecture: architecture}
	entries, err := m.ReadDir(path)
	for _, entry := range entries {
		if info, err := m.Stat(folder.At(entry.Name())); err == nil && info.Mode().IsRegular() {
			folder.files = append(folder.files, entry.Name())
		}
	}
	return folder, err
}

// At is the path of a file in the folder.
func (f Folder) At(name string) string { return filepath.Join(f.Path, name) }

// Has reports a regular file of exactly that name.
func (f Folder) Has(name string) bool { return slices.Contains(f.files, name) }

func (f Folder) name(template content.Template, set string) string {
	suffix := strings.TrimSuffix("-"+f.Architecture, "-amd64")
	return template.Fill(content.Values{key.Arch: f.Architecture, key.Suffix: suffix, key.Set: set})
}

// ProgramName is the download that holds the program.
func (f Folder) ProgramName() string { return f.name(f.Program, "") }

// archive is empty if the folder has none of that stem.
func (f Folder) archive(stem string) string {
	for _, ending := range f.Endings {
		if f.Has(stem + ending) {
			return stem + ending
		}
	}
	return ""
}

// Bundle is the archive with the core images and the default network plugin's, or "".
func (f Folder) Bundle() string { return f.archive(f.name(f.Images, "")) }

// Archives are the image archives to install, one of each.
func (f Folder) Archives() []string {
	archives := []string{f.Bundle()}
	for _, name := range f.matching(f.name(f.ImageSet, "*") + ".tar.*") {
		stem, _, _ := strings.Cut(name, ".tar.")
		archives = append(archives, f.archive(stem))
	}
	slices.Sort(archives)
	return slices.DeleteFunc(slices.Compact(archives), func(name string) bool { return name == "" })
}

// missingArchives are those that a cluster with this network plugin needs and the folder lacks.
func (f Folder) missingArchives(cni string) []string {
	var missing []string
	hasSet := func(set string) bool { return f.ImageSet != "" && f.archive(f.name(f.ImageSet, set)) != "" }
	covered := f.ImageSet == "" || cni == "none" || hasSet(cni)
	if f.Bundle() == "" && !hasSet("core") {
		missing = append(missing, f.name(f.Images, "")+f.Endings[0])
	}
	if bundled := cni == f.BundledCNI && (f.Bundle() != "" || !hasSet("core")); !covered && !bundled {
		missing = append(missing, f.name(f.ImageSet, cni)+f.Endings[0])
	}
	return missing
}

// Lacks are the archives of those sets, such as multus, that the folder does not have.
func (f Folder) Lacks(sets ...string) []probes.Evidence {
	var lacking []probes.Evidence
	for _, set := range sets {
		if name := f.name(f.ImageSet, set); f.ImageSet != "" && f.archive(name) == "" {
			lacking = append(lacking, probes.Evidence{Subject: name + f.Endings[0], Note: f.instead(name + f.Endings[0])})
		}
	}
	return lacking
}

func (f Folder) matching(pattern string) []string {
	return slices.DeleteFunc(slices.Clone(f.files), func(name string) bool {
		matched, _ := filepath.Match(pattern, name) // The patterns are heeler's own.
		return !matched
	})
}

// browserMark is what a browser or Windows adds to a name, and the endings that unpacking takes away.
var browserMark = regexp.MustCompile(`(?i) ?[(（]\d+[)）]| - (?:copy|副本)|\.(?:\d+|txt|tar|gz|tgz|zst|part|crdownload|download)\b`)

// instead says what the folder has in place of a file that it lacks.
func (f Folder) instead(wanted string) content.Message {
	bare := func(name string) string { return strings.ToLower(browserMark.ReplaceAllString(name, "")) }
	for _, name := range f.files {
		if bare(name) == bare(wanted) {
			return msg.RKE2FileRenamed(name)
		}
	}
	neutral := strings.NewReplacer("-amd64", "", "-arm64", "", "-s390x", "", "-armhf", "")
	for _, name := range f.files {
		if neutral.Replace(bare(name)) == neutral.Replace(bare(wanted)) {
			return msg.RKE2FileOtherArchitecture(f.Architecture, name)
		}
	}
	return msg.FileAbsent
}
