//! Adding, replacing and extracting sections.
