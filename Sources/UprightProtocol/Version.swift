/// The version of Upright. The Makefile and the packaging read it from here.
package let uprightVersion: String = "0.3.0"
