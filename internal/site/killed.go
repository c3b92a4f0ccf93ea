package site

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"

	"example.com/knightbook/internal/disk"
)

const stagePrefix = ".knightbook-"

var stageName = regexp.MustCompile(`^` + regexp.QuoteMeta(stagePrefix) + `\d+$`)

// leftStages returns the staging folders that killed builds left in dir.
func leftStages(dir string) (stages []string) {
	entries, _ := os.ReadDir(dir) // a folder that cannot be read has none that could be removed
	for _, e := range entries {
		if e.IsDir() && stageName.MatchString(e.Name()) {
			stages = append(stages, filepath.Join(dir, e.Name()))
		}
	}
	return stages
}

// written returns what builds have put into dir. One that was killed may have moved
// only some files into place; the manifests in its staging folder tell which.
func written(dir string) manifest {
	m := readManifest(dir)
	for _, stage := range leftStages(dir) {
		for _, side := range []string{oldFiles, newFiles} {
			for name, sum := range readManifest(filepath.Join(stage, side)).Files {
				data, err := os.ReadFile(filepath.Join(dir, name))
				if _, listed := m.Files[name]; err == nil && (checksum(data) == sum || !listed && side == oldFiles) {
					if m.Files == nil {
						m.Files = make(map[string]string)
					}
					m.Files[name] = sum
				}
			}
		}
	}
	return m
}

// tidy removes the staging folders of killed builds, and keeps what they tell.
func tidy(dir string) error {
	stages := leftStages(dir)
	if len(stages) == 0 {
		return nil
	}
	if m := written(dir); m.Files != nil {
		listing, err := m.encode()
		if err == nil {
			err = disk.WriteBytes(filepath.Join(dir, manifestName), 0o644, listing)
		}
		if err != nil {
			return err
		}
	}
	var err error
	for _, stage := range stages {
		err = errors.Join(err, os.RemoveAll(stage))
	}
	return err
}
