import Geometry
import Pixels

/// Erases, within an area, what a figure does not cover.
struct ClipLayer {
    /// It lies within `area`.
    let coverage: Coverage
    let area: PixelRect

    func erase(_ row: PixelPointer, y: Int, buffers: RowBuffers) {
        guard area.rows.contains(y) else { return }
        let kept = coverage[y]
        area.columns.forEachRun(outside: kept.extent) { row.fill($0, with: 0) }
        guard !kept.extent.isEmpty else { return }

        let mask = buffers.mask
        coverage.expand(kept, into: mask)
        kept.extent.forEachRun(outside: kept.solid) { edge in
            for x in edge {
                row[x] = row[x].scaled(by: UInt32(mask[x]))
            }
        }
    }
}
