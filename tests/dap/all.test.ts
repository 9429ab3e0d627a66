// One process, so that the schema is compiled once.
import "./machines";
import "./games";
import "./malformed";
