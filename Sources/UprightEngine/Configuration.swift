import UprightSettings

/// The settings in force, and what was wrong with the file that they came from.
package struct Configuration: Equatable, Sendable {
    package var path: String = ""
    package var settings: Settings = Settings()
    package var problems: [String] = []

    package init() {}
}
