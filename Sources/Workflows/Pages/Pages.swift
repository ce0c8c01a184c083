import CardPressSupport

/// The golden report and the gallery. They open from disk and load nothing from a network.
/// Data reaches them as JSON and is put on the page as text, never as HTML.
package enum Pages {
    /// Where the page of that folder is written.
    package static func path(in folder: String) -> String {
        FilePath.join(folder, "index.html")
    }
}
