import CardPressGeometry
import CardPressPixels

/// Erases, within an area, what a figure does not cover.
struct ClipLayer {
    /// It lies within `area`.
    let coverage: Coverage
    let area: PixelRect

    /// With a `backdrop`, which is a whole row too, erasing brings that back. Otherwise it leaves pixels clear.
    func erase(_ row: PixelPointer, y: Int, to backdrop: PixelPointer?, buffers: RowBuffers) {
        guard area.rows.contains(y) else { return }
        let kept = coverage[y]
        area.columns.forEachRun(outside: kept.extent) { run in
            guard let backdrop else { return row.fill(run, with: 0) }
            (row + run.lowerBound).update(from: backdrop + run.lowerBound, count: run.count)
        }
        guard !kept.extent.isEmpty else { return }

        let mask = coverage.covers(of: kept, y: y, buffer: buffers.mask)
        kept.extent.forEachRun(outside: kept.solid) { edge in
            if let backdrop {
                for x in edge {
                    row[x] = row[x].mixed(with: backdrop[x], keeping: UInt32(mask[x]))
                }
            } else {
                for x in edge {
                    row[x] = row[x].scaled(by: UInt32(mask[x]))
                }
            }
        }
    }
}
