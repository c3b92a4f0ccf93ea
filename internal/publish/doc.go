// Package publish is the way from notebooks to a site, and to a verdict on their
// saved outputs. It finds and reads them, makes the edition that was asked for,
// runs them, and hands them to package reports.
//
// # Which notebooks
//
// A folder gives its notebooks in the order of their names, then those of its subfolders, linked ones
// included. Passed over are hidden files; subfolders that start with . or _ (so .ipynb_checkpoints
// too); testdata, vendor, node_modules and site-packages; and the copies in a site that was built there.
// A link to a notebook runs in the link's folder, unless only its target lies in a Go module. Where a
// page's name is taken, by another notebook or by the index, it becomes NAME-2.
//
// Where several of the paths have settings, the first counts, with a warning. A course folder from
// release 0.1.0 has no settings file, and gets its front page and playground without one. Its six
// lessons, copied without front/, get the playground.
//
// # The copy of a notebook
//
// A cell that is tagged remove-cell stays in the site's copy if later cells need it, and a warning
// names it. They need it if they use what it declares, if it has a % or ! line or sets up the figures,
// or if both it and they may handle files. Where they need only its imports, only those stay.
//
// A source notebook is never overwritten. If the site is written to the notebook's own folder, the
// page links to the source itself, which for a .md file is the .ipynb of its pair. The build is refused
// if the copy would differ from that file in cells or outputs, as it does if any are removed.
//
// # Saving outputs
//
// A saved figure is upgraded to the newest format before it is compared, so that its format alone is
// no difference.
//
// An update saves the new outputs in Jupyter's own layout, without the chart library. It keeps cells,
// outputs and fields that it does not know, upgrades format 3 to 4, and leaves a file alone if nothing
// in it would change or if a cell fails. In the course's lessons it also sets the kernel back to GoNB
// and removes Jupyter's timings.
package publish
