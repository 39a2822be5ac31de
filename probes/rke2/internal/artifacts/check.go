package artifacts

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"regexp"
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/machine"
)

// Verdict is what a folder is good for.
type Verdict struct {
	// Release is empty if the program is missing, damaged or does not say.
	Release string
	// Verified are the files that match their checksums.
	Verified []string
	// Faults keep the install from working. Missing are image archives, which a registry can stand in for.
	Faults, Missing []probes.Evidence
	// Strays are lists that the installer would take for archives.
	Strays     []probes.Evidence
	Unreadable []probes.Finding
}

func (v *Verdict) fault(name string, note content.Message) {
	v.Faults = append(v.Faults, probes.Evidence{Subject: name, Note: note})
}

// Check reads every file that the install will use to its end.
func (f Folder) Check(ctx context.Context, cni string, progress func(done, total int64)) Verdict {
	var v Verdict
	checksums, program := f.name(f.Checksums, ""), f.ProgramName()
	for _, name := range []string{Script, checksums, program} {
		if !f.Has(name) {
			v.fault(name, f.instead(name))
		}
	}
	for _, name := range f.missingArchives(cni) {
		v.Missing = append(v.Missing, probes.Evidence{Subject: name, Note: f.instead(name)})
	}
	if f.Bundle() != "" {
		for _, name := range f.matching(f.name(f.ImageSet, "*") + ".txt") {
			v.Strays = append(v.Strays, probes.Evidence{Subject: name})
		}
	}
	if text, raw, ok := f.read(Script, &v); ok {
		f.checkScript(text, raw, &v)
	}
	if text, raw, ok := f.read(checksums, &v); ok {
		f.checkSums(ctx, text, raw, progress, &v)
	}
	if slices.Contains(v.Verified, program) {
		v.Release = f.releaseAt(f.machine, f.At(program), f.Member)
	}
	return v
}

// read gives a file as a person sees it, and as the shell does.
func (f Folder) read(name string, v *Verdict) (text, raw string, ok bool) {
	if !f.Has(name) {
		return "", "", false
	}
	text, err := f.machine.ReadText(f.At(name))
	var data []byte
	if err == nil {
		data, err = f.machine.ReadFile(f.At(name))
	}
	if err != nil {
		v.Unreadable = append(v.Unreadable, probes.Unreadable(f.At(name), err))
	}
	return text, string(data), err == nil
}

func (f Folder) checkScript(text, raw string, v *Verdict) {
	switch {
	case !strings.HasPrefix(strings.TrimSpace(text), "#!") || !strings.Contains(text, f.ScriptMark):
		v.fault(Script, msg.RKE2ScriptOther)
	case text != raw:
		v.fault(Script, msg.RKE2FileResaved)
	}
}

var sumLine = regexp.MustCompile(`(?m)^[\s\pZ]*([[:xdigit:]]{64})[\t\pZ]+\*?(?:\S*/)?([\w.-]+)[\t\pZ]*$`)

func (f Folder) checkSums(ctx context.Context, text, raw string, progress func(done, total int64), v *Verdict) {
	listed, checksums := map[string]string{}, f.name(f.Checksums, "")
	for _, match := range sumLine.FindAllStringSubmatch(text, -1) {
		listed[match[2]] = strings.ToLower(match[1])
	}
	if len(listed) == 0 {
		v.fault(checksums, msg.RKE2SumsNone)
		return
	}
	names := slices.DeleteFunc(append([]string{f.ProgramName()}, f.Archives()...), func(name string) bool { return !f.Has(name) })
	meter := &meter{ctx: ctx, progress: progress}
	for _, name := range names {
		if info, err := f.machine.Stat(f.At(name)); err == nil {
			meter.total += info.Size()
		}
	}
	misread := false
	for _, name := range names {
		if listed[name] == "" {
			v.fault(name, msg.RKE2SumUnlisted(checksums))
			continue
		}
		switch sum, err := digest(f.machine, f.At(name), meter); {
		case err != nil:
			v.Unreadable = append(v.Unreadable, probes.Unreadable(f.At(name), err))
		case sum != listed[name]:
			v.fault(name, msg.RKE2SumDiffers)
		default:
			v.Verified = append(v.Verified, name)
			// RKE2's installer checks these two itself. K3s's checks nothing offline.
			misread = misread || f.Member != "" && (name == f.ProgramName() || name == f.Bundle()) && installerReads(raw, name) != sum
		}
	}
	if misread {
		v.fault(checksums, msg.RKE2FileResaved)
	}
}

// installerReads is the first word of every line that has the name, which is what the installer compares with.
func installerReads(checksums, name string) string {
	var words []string
	for line := range strings.Lines(checksums) {
		if strings.Contains(line, name) {
			words = append(words, strings.FieldsFunc(line, func(r rune) bool { return r == ' ' || r == '\t' })[0])
		}
	}
	return strings.Join(words, "\n")
}

func digest(m machine.Machine, path string, meter *meter) (string, error) {
	file, err := m.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	hash := sha256.New()
	_, err = io.Copy(io.MultiWriter(hash, meter), file)
	return hex.EncodeToString(hash.Sum(nil)), err
}

// meter moves the progress bar, and stops the reading when the user does.
type meter struct {
	ctx         context.Context
	progress    func(done, total int64)
	done, total int64
}

func (m *meter) Write(data []byte) (int, error) {
	const step = 16 << 20
	before := m.done
	if m.done += int64(len(data)); m.done/step > before/step {
		m.progress(m.done>>20, m.total>>20)
	}
	return len(data), m.ctx.Err()
}
