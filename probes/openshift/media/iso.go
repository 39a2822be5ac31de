package media

import (
	"encoding/binary"
	"errors"
	"io"
	"path"
	"strings"

	"heeler/probes/machine"
)

// The parts of ISO 9660 (ECMA-119) that lead to a file.
const (
	sectorBytes       = 2048
	descriptorSector  = 16
	recordHeaderBytes = 33
	maxReadBytes      = 1 << 20
)

var (
	errNotISO   = errors.New("not an ISO 9660 image")
	errCutShort = errors.New("shorter than its header says")
)

// ISO is what decides how an image boots.
type ISO struct {
	Label string
	Menus []Menu
}

// Menu is a boot loader's configuration, at its path in an image or on this machine.
type Menu struct{ Path, Text string }

type record struct {
	name           string
	sector, length uint32
}

// readISO needs no outside program, so that an image made by any tool can be read back on any machine.
func readISO(m machine.Machine, name string) (*ISO, error) {
	info, err := m.Stat(name)
	if err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() {
		return nil, errNotISO
	}
	file, err := m.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	descriptor := record{sector: descriptorSector, length: sectorBytes}.read(file)
	if len(descriptor) < sectorBytes || string(descriptor[:6]) != "\x01CD001" {
		return nil, errNotISO
	}
	if int64(binary.LittleEndian.Uint32(descriptor[80:]))*sectorBytes > info.Size() {
		return nil, errCutShort
	}
	iso, root := &ISO{Label: strings.TrimSpace(string(descriptor[40:72]))}, parseRecord(descriptor[156:])
	add := func(folder record, at, name string) {
		if text := folder.child(file, name).read(file); len(text) > 0 {
			iso.Menus = append(iso.Menus, Menu{path.Join(at, name), string(text)})
		}
	}
	add(root.child(file, "isolinux"), "/isolinux", "isolinux.cfg")
	for _, vendor := range root.child(file, "efi").children(file) {
		add(vendor, "/EFI/"+vendor.name, "grub.cfg")
	}
	return iso, nil
}

func parseRecord(data []byte) record {
	name, _, _ := strings.Cut(string(data[recordHeaderBytes:min(len(data), recordHeaderBytes+int(data[32]))]), ";")
	return record{strings.ToLower(name), binary.LittleEndian.Uint32(data[2:]), binary.LittleEndian.Uint32(data[10:])}
}

// read gives what there is; a damaged image then has no boot menu.
func (r record) read(image io.ReaderAt) []byte {
	data := make([]byte, min(r.length, maxReadBytes))
	n, _ := image.ReadAt(data, int64(r.sector)*sectorBytes)
	return data[:n]
}

func (r record) children(image io.ReaderAt) []record {
	var children []record
	data := r.read(image)
	for at := 0; at < len(data); {
		length := int(data[at])
		if length <= recordHeaderBytes || at+length > len(data) {
			at += sectorBytes - at%sectorBytes // No record crosses a sector's end.
			continue
		}
		if child := parseRecord(data[at : at+length]); plainName.MatchString(child.name) {
			children = append(children, child)
		}
		at += length
	}
	return children
}

func (r record) child(image io.ReaderAt, name string) record {
	for _, child := range r.children(image) {
		if child.name == name {
			return child
		}
	}
	return record{}
}
